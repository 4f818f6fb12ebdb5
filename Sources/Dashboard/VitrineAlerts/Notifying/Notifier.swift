import VitrineClient
import VitrineConfig
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport

/// A way to send alerts somewhere. Storing, ordering, retrying and redacting are done for it.
package protocol Notifier {
    init(_ keys: ConfigKeys)

    /// Whether people read it, who want one message for all that happens together. A program gets each change alone.
    var isForPeople: Bool { get }

    /// Succeeds once the other side has taken it. A ``Refusal`` says more about a failure than other errors can.
    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void>
}

/// What notifiers need from the world around them. Both clients enforce `--offline`.
package struct NotifierContext {
    package let client: any HTTPClient
    package let mail: any MailClient
    package let loop: EventLoop
    package let clock: Clock
    /// The server's.
    package let environment: [String: String]
    package fileprivate(set) var timeout = Duration.seconds(10)

    package init(
        client: any HTTPClient, mail: any MailClient, loop: EventLoop, clock: Clock, environment: [String: String]
    ) {
        (self.client, self.mail, self.loop, self.clock, self.environment) = (client, mail, loop, clock, environment)
    }
}

/// The other side's answer that it has not taken a notice.
package struct Refusal: Error, CustomStringConvertible {
    package let description: String
    package var retryAfter: Duration?
    /// Whether it objects to this notice, and might take the next.
    package var isOfContent = false
}

/// The types of notifier that a configuration may name.
package struct NotifierRegistry {
    package var types: [ConfigVariant<any Notifier>]
}

/// A notifier as the configuration describes it.
package struct NotifierDefinition {
    let notifier: any Notifier
    let fingerprint: JSON
    private let timeout: Duration

    init(_ keys: ConfigKeys, registry: NotifierRegistry) {
        notifier = keys.variant(registry.types, "How it sends.")
        timeout =
            keys.optional(
                "timeout", .duration(in: .milliseconds(10) ... .seconds(600)),
                "How long one attempt may take. The default is 10s.") ?? .seconds(10)
        fingerprint = keys.fingerprint
    }

    /// Any failure is a ``Refusal`` without secrets.
    package func send(_ notice: Notice, in context: NotifierContext, redactor: Redactor) -> Single<Void> {
        var context = context
        context.timeout = timeout
        return Single.deferred { [notifier, context] in notifier.send(notice, in: context) }.catch { error in
            let refusal = error as? Refusal
            throw Refusal(
                description: redactor.redact("\(error)").cut(to: 400), retryAfter: refusal?.retryAfter,
                isOfContent: refusal?.isOfContent == true)
        }
    }
}

extension NotifierContext {
    /// It follows no redirect, after which a POST would be a GET that succeeds and delivers nothing.
    package func post(_ body: JSON, to endpoint: Endpoint, adjust: (inout ClientRequest) -> Void = { _ in })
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
}
