import VitrineClient
import VitrineConfig
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport

/// A way to send alerts somewhere. Storing, ordering, retrying and redacting are done for it.
public protocol Notifier {
    /// Whether people read it, who want one message for all that happens together. A program gets each change alone.
    var isForPeople: Bool { get }

    /// Succeeds once the other side has taken it. A ``Refusal`` says more about a failure than other errors can.
    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void>

    /// For `vitrine check --try`: goes as far as it can without anybody getting a message.
    func reach(in context: NotifierContext) -> Single<Void>?
}

extension Notifier {
    /// False, so that each change comes alone.
    public var isForPeople: Bool { false }

    /// Nil, for one that only a real message can try.
    public func reach(in context: NotifierContext) -> Single<Void>? { nil }
}

/// What notifiers need from the world around them. Both clients enforce `--offline`.
public struct NotifierContext {
    /// For HTTP.
    public let client: any HTTPClient
    /// For SMTP.
    public let mail: any MailClient
    /// The loop on which the notifier runs.
    public let loop: EventLoop
    package let clock: Clock
    /// The server's.
    public let environment: [String: String]
    /// How long one attempt may take.
    public fileprivate(set) var timeout = Duration.seconds(10)

    package init(
        client: any HTTPClient, mail: any MailClient, loop: EventLoop, clock: Clock, environment: [String: String]
    ) {
        (self.client, self.mail, self.loop, self.clock, self.environment) = (client, mail, loop, clock, environment)
    }

    /// The time by the wall clock.
    public func now() -> Timestamp { clock.now() }
}

/// The other side's answer that it has not taken a notice.
public struct Refusal: Error, CustomStringConvertible {
    /// Why, in a sentence.
    public let description: String
    /// How long it has asked to be left alone.
    public var retryAfter: Duration?
    /// Whether it objects to this notice, and might take the next.
    public var isOfContent: Bool

    /// Says why, in a sentence.
    public init(description: String, retryAfter: Duration? = nil, isOfContent: Bool = false) {
        (self.description, self.retryAfter, self.isOfContent) = (description, retryAfter, isOfContent)
    }
}

/// One `type` of notifier, and how it reads its keys.
public struct NotifierType {
    fileprivate let variant: ConfigVariant<any Notifier>

    package var name: String { variant.type }

    /// `summary` describes it in the schema. `namesElsewhere` are what other programs call it, so that an error can
    /// point here. `make` is also run to check a file and to derive the schema, so it only reads keys.
    public init(
        _ name: String, _ summary: String, alsoCalled namesElsewhere: [String] = [],
        make: @escaping (ConfigKeys) -> any Notifier
    ) {
        variant = ConfigVariant(name, summary, make).alsoCalled(namesElsewhere)
    }
}

/// The types of notifier that a configuration may name.
package struct NotifierRegistry {
    package var types: [NotifierType]
}

/// A notifier as the configuration describes it.
package struct NotifierDefinition {
    let notifier: any Notifier
    let fingerprint: JSON
    private let timeout: Duration

    init(_ keys: ConfigKeys, registry: NotifierRegistry) {
        notifier = keys.variant(registry.types.map(\.variant), "How it sends.")
        timeout =
            keys.optional(
                "timeout", .duration(in: .milliseconds(10) ... .seconds(600)),
                "How long one attempt may take. The default is 10s.") ?? .seconds(10)
        fingerprint = keys.fingerprint
    }

    /// Any failure is a ``Refusal`` without secrets.
    package func send(_ notice: Notice, in context: NotifierContext, redactor: Redactor) -> Single<Void> {
        bounded(
            .deferred { [notifier, context = timed(context)] in notifier.send(notice, in: context) }, in: context,
            redactor)
    }

    /// Nil for a type that cannot be tried without sending.
    package func reach(in context: NotifierContext, redactor: Redactor) -> Single<Void>? {
        notifier.reach(in: timed(context)).map { bounded($0, in: context, redactor) }
    }

    private func timed(_ context: NotifierContext) -> NotifierContext {
        var context = context
        context.timeout = timeout
        return context
    }

    private func bounded(_ attempt: Single<Void>, in context: NotifierContext, _ redactor: Redactor) -> Single<Void> {
        // One that ignores its timeout would hold up every later notice. One that keeps to it says more about the cause.
        let patience = timeout * 2 + .seconds(1)
        return attempt.failing(after: patience, on: context.clock.scheduler) {
            Refusal(description: "It gave no answer within \(patience.inWords).")
        }
        .catch { error in
            let refusal = error as? Refusal
            throw Refusal(
                description: redactor.redact("\(error)").cut(to: 400), retryAfter: refusal?.retryAfter,
                isOfContent: refusal?.isOfContent == true)
        }
    }
}

extension NotifierContext {
    /// Runs the program with `input` on its standard input and `variables` in its environment. It fails, with the
    /// cause, unless that succeeds.
    public func run(_ program: Program, input: [UInt8] = [], variables: [String: String] = [:]) -> Single<Void> {
        var command = program.command(inheriting: environment, timeout: timeout)
        command.input = input
        command.environment.merge(variables) { $1 }
        return program.checking(loop.execute(command)).map { _ in }
    }

    /// Posts JSON, and fails with a ``Refusal`` unless the status is one of success.
    ///
    /// It follows no redirect, after which a POST would be a GET that succeeds and delivers nothing.
    public func post(_ body: JSON, to endpoint: Endpoint, adjust: (inout ClientRequest) -> Void = { _ in })
        -> Single<Void>
    {
        var request = endpoint.request(accepting: "*/*", timeout: timeout)
        (request.method, request.body, request.followsRedirects) = ("POST", body.bytes, false)
        request.headers["Content-Type"] = request.headers["Content-Type"] ?? "application/json"
        adjust(&request)
        return client.send(request).map { [clock] response in
            guard !response.isSuccess else { return }
            let failure = response.failure(at: clock.now())
            throw Refusal(
                description: failure.description, retryAfter: failure.retryAfter,
                isOfContent: [400, 413, 422].contains(response.status))
        }
    }

    /// Fails unless the program is there and may be run. It does not run it.
    public func reach(_ program: Program) -> Single<Void> {
        let fault = "There is no such program, or it may not be run. Check \"command\" and \"directory\"."
        let isRunnable = program.command(inheriting: environment, timeout: timeout).isRunnable
        return isRunnable ? .just(()) : .error(Refusal(description: fault))
    }

    /// Connects, with TLS where that applies. It makes no request, since a hook may take any for a message.
    public func reach(_ endpoint: Endpoint) -> Single<Void> {
        var request = endpoint.request(accepting: "*/*", timeout: timeout)
        (request.connectsOnly, request.connectsThroughProxy) = (true, true)
        return client.send(request).map { _ in }
    }
}
