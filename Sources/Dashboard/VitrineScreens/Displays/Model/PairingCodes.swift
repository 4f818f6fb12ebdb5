import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineStore

/// The codes that unpaired screens are showing, on any node.
final class PairingCodes {
    /// Gives a waiting screen the credential of the display with that id.
    typealias Welcome = (String) -> Single<Void>

    static let codeLifetime = Duration.seconds(600)
    static let wrongCodesPerMinute = 10

    /// Without the characters that pass for one another across a room: 0 O Q D, 1 I L, 2 Z, 5 S, 8 B, 6 G, U V.
    private static let alphabet = Array("ACEFHJKMNPRTWXY3479")
    private static let codeLength = 6

    private static let noSuchCode = HTTPError(
        404, "No screen shows that code. Open /kiosk on the screen, and enter the code that it shows now.")

    private let peers: any Peers
    private let scheduler: any SchedulerType
    private var waiting: [String: Welcome] = [:]
    private var wrongCodes: [Duration] = []

    init(peers: any Peers, scheduler: any SchedulerType) {
        self.peers = peers
        self.scheduler = scheduler
    }

    /// A code, and a new one whenever it expires. Each is good only while it is the latest and this is subscribed to.
    func codes(for welcome: @escaping Welcome) -> Observable<String> {
        Observable<Int>.interval(.init(Self.codeLifetime), scheduler: scheduler).startWith(0)
            .flatMapLatest { _ in
                Observable<String>.create { [self] observer in
                    let code = unusedCode()
                    waiting[code] = welcome
                    let answering = peers.answer(Self.topic(of: code)) {
                        self.answer(about: code, displayID: $0.string)
                    }
                    // It shows only after a round trip, by when the other nodes can find it.
                    let showing = peers.catchUp().subscribe(onSuccess: { observer.onNext(code) })
                    return Disposables.create(answering, showing, Disposables.create { self.waiting[code] = nil })
                }
            }
    }

    /// Uses a code up. Case, spaces and dashes do not matter.
    func redeem(_ typed: String) -> Single<Welcome> {
        wrongCodes.removeAll { scheduler.now - $0 >= .seconds(60) }
        guard wrongCodes.count < Self.wrongCodesPerMinute else {
            return .error(HTTPError(429, "Too many wrong codes; try again in a minute."))
        }
        let code = typed.uppercased().filter { $0.isLetter || $0.isNumber }
        if let welcome = waiting.removeValue(forKey: code) { return .just(welcome) }
        return ask(about: code, displayID: nil).map { { self.ask(about: code, displayID: $0) } }
    }

    private static func topic(of code: String) -> String { "pairing:\(code)" }

    /// Finds the code on another node, and with a display's id has that node welcome the screen.
    private func ask(about code: String, displayID: String?) -> Single<Void> {
        peers.ask(Self.topic(of: code), JSON(displayID)).map { [self] answer in
            guard answer?.bool != true else { return }
            wrongCodes.append(scheduler.now)
            throw Self.noSuchCode
        }
    }

    private func answer(about code: String, displayID: String?) -> Single<JSON> {
        guard let displayID else { return .just(.bool(waiting[code] != nil)) }
        return waiting.removeValue(forKey: code)?(displayID).map { true } ?? .just(false)
    }

    /// Swift's default generator is the system's secure one.
    private func unusedCode() -> String {
        while true {
            let code = String((0..<Self.codeLength).compactMap { _ in Self.alphabet.randomElement() })
            if waiting[code] == nil { return code }
        }
    }
}
