// Routes that report what the loop does with tasks, threads and requests.
import Dispatch
import FoundationEssentials
import Glibc
import VitrineFlow
import VitrineLive
import VitrineRx

struct Offer: Codable {
    let link: URL
    let price: Decimal
    let ends: Date
}

struct Failure: Error {}

final class OfferCoordinator: Coordinator<Never> {
    override func start() -> Observable<Never> {
        let scene = Scene(kind: "offer", route: "/")
        scene.dates = .millisecondsSince1970
        scene.output("offer", scene.input("offer", as: Offer.self).asDriver(onErrorDriveWith: .empty()))
        scene.output("language", constant: visitor.headers["accept-language"])
        navigator.root(scene)
        return .never()
    }
}

let app = LiveApp(title: "Routes", views: .embedded)
let loopThread = pthread_self()
var early: [String] = []
DispatchQueue.main.async { early.append("queue") }
Task { @MainActor in early.append("actor") }

app.get("/early") { _ in try .json(early) }

app.get("/flood/:count") { request in
    let count = Int(request.parameters["count"] ?? "") ?? 0
    let subject = PublishSubject<Int>()
    let outlet = subject.asSendable()
    let numbers = subject.observe(on: app.loop).filter { _ in pthread_self() == loopThread }.do(onSubscribed: {
        DispatchQueue.global().async {
            for number in 0..<count { outlet.onNext(number) }
            outlet.onCompleted()
        }
    })
    return try .json(await numbers.toArray().value == Array(0..<count))
}

app.get("/hops") { _ in
    var isOnLoop: [Bool] = []
    try await Task.sleep(for: .milliseconds(1))
    isOnLoop.append(pthread_self() == loopThread)
    try await MainScheduler.instance.sleep(for: .milliseconds(1))
    isOnLoop.append(pthread_self() == loopThread)
    isOnLoop.append(try await app.loop.offload { pthread_self() }.value == loopThread)
    return try .json(isOnLoop)
}

app.post("/offers") { request in
    try .json(request.decode(Offer.self, dates: .millisecondsSince1970), status: 201, dates: .millisecondsSince1970)
}
app.on("delete", "/offers/:id") { request in .text(request.parameters["id"] ?? "") }
app.get("/away") { request in .redirect(to: request.query["to"] ?? "/") }
app.get("/status/:code") { request in HTTPResponse(status: Int(request.parameters["code"] ?? "") ?? 0) }
app.get("/failure") { _ in throw Failure() }
if let pattern = ProcessInfo.processInfo.environment["PATTERN"] { app.get(pattern) { _ in .text("") } }

app.run { OfferCoordinator() }
