import VitrineClient
import VitrineConfig
import VitrineRx
import VitrineSources

/// `type: email`
struct EmailNotifier: Notifier {
    let isForPeople = true
    private var server: MailServer
    private let sender: Mailbox
    private let recipients: [Mailbox]

    init(_ keys: ConfigKeys) {
        let url = keys.required(
            "url", .url(schemes: MailServer.schemes), "The server, as smtp://HOST:587 or smtps://HOST:465.")
        sender = keys.required("from", .mailbox, "The sender, such as wall@example.com or Wall <wall@example.com>.")
        recipients = keys.required(
            "to", ConfigValue<[Mailbox]>.list(of: .mailbox, orOne: true).validated("name someone") { !$0.isEmpty },
            "The recipients.")
        server = MailServer(url: url)
        server.startsTLS =
            keys.optional("starttls", .bool, "Whether smtp:// must switch to TLS. The default is true.") ?? true
        server.login = keys.login
        (server.tls, server.certificateAuthorityFile) = (TLSOptions(keys), keys.certificateAuthorityFile)
        if keys.has("server-name") { keys.reject("server-name", "it goes only with an http or https address") }
    }

    func reach(in context: NotifierContext) -> Single<Void>? {
        context.mail.send(.greeting, through: server, timeout: context.timeout)
    }

    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void> {
        let message = MailMessage(
            id: notice.id, from: sender, to: recipients, time: context.now(), subject: notice.title,
            text: "\(notice.title)\n\n\(notice.text(limit: 100_000))\n\n\(notice.url)")
        let mail = Mail(from: sender.address, to: recipients.map(\.address), message: message.bytes)
        return context.mail.send(mail, through: server, timeout: context.timeout).catch { error in
            guard let refusal = error as? MailRefusal else { throw error }
            throw Refusal(description: refusal.description, isOfContent: refusal.isOfMessage)
        }
    }
}
