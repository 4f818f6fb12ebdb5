import Testing
import VitrineClient
import VitrineHTTP
import VitrineJSON
import VitrineSupport

@testable import VitrineAlerts
@testable import VitrineScreens

/// A wall with the notifiers `hook` and `phone`, and what they have been sent, also before restarts.
final class Pager {
    static let number = "id: a, type: number, critical: '> 100'"
    static let notifiers = "hook: {type: webhook, url: 'http://hook/'}, phone: {type: ntfy, url: 'http://phone/ops'}"

    private(set) var test: TestWall
    /// What each has taken.
    private(set) var hook: [JSON] = []
    private(set) var phone: [JSON] = []
    /// When the webhook was tried, in seconds from the start.
    private(set) var attempts: [Int] = []
    var hookReply = ClientResponse(status: 200)

    init(_ widgets: String..., settings: String = "alerts: {notify: hook}", now: Timestamp = TestWall.startTime) throws
    {
        test = try TestWall("boards: []", now: now)
        connect()
        try configure(widgets, settings: settings)
    }

    /// The states that the webhook has been told.
    var states: [JSON] { JSON.array(hook).each("state") }
    var open: [Alert] { test.app.alerting.alerts.open.map(\.alert) }
    var status: Outbox.Status? { test.app.alerting.outbox.statuses.first }

    /// Such as "raised A: db".
    var story: [String] { hook.map { "\($0["state"]?.string ?? "") \($0["title"]?.string ?? "")" } }

    func configure(_ widgets: [String], settings: String = "alerts: {notify: hook}") throws {
        let list = widgets.map { "{\($0)}" }.joined(separator: ", ")
        try test.configure("{notifiers: {\(Self.notifiers)}, \(settings), boards: [{id: main, widgets: [\(list)]}]}")
    }

    func restart(after pause: Duration = .zero, prepare: (TestWall) -> Void = { _ in }) throws {
        _ = try test.restarted(after: pause) { next in
            test = next
            connect()
            prepare(next)
        }
    }

    func push(_ value: JSON, to id: String = "a", thenWait seconds: Int = 0) {
        test.push(value.object ?? ["value": value], to: id)
        wait(seconds)
    }

    /// To a status, whose other checks are up.
    func report(down: [String], among all: [String] = ["web", "db"], thenWait seconds: Int = 0) {
        let checks = all.map { ["name": .string($0), "up": .bool(!down.contains($0))] as JSON }
        push(["checks": .array(checks)], thenWait: seconds)
    }

    func wait(_ seconds: Int) { test.wait(.seconds(seconds)) }

    func acknowledge(_ id: String = "a") throws {
        try test.result(of: try #require(test.app.alerting.acknowledge(widget: id, by: "ada")))
    }

    @discardableResult
    func silence(_ order: JSON) throws -> JSON { try test.result(of: test.app.alerting.silence(order, by: "ada")) }

    private func connect() { test.web.intercept = answer }

    private var answer: (ClientRequest) -> ClientResponse? {
        { [unowned self] request in
            guard let body = request.body.flatMap({ try? JSON(parsing: $0) }) else { return nil }
            guard request.url == "http://hook/" else {
                phone.append(body)
                return ClientResponse(status: 200)
            }
            attempts.append((test.clock.now() - TestWall.startTime) / 1000)
            if hookReply.isSuccess { hook.append(body) }
            return hookReply
        }
    }
}
