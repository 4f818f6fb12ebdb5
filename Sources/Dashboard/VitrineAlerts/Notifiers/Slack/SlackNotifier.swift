import VitrineConfig
import VitrineRx
import VitrineSources
import VitrineSupport

/// `type: slack`. It sends plain `text`, which is all that Slack, Mattermost and Discord treat alike.
struct SlackNotifier: Notifier {
    /// Discord's limit, the least of the three, less room for the mark and the line breaks.
    private static let longestText = 1980
    private static let marks: [Urgency: String] = [.critical: "🔴", .warning: "🟠", .acknowledged: "👀", .ended: "✅"]

    let isForPeople = true
    private let endpoint: Endpoint

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .url, "The incoming webhook's address."))
    }

    func reach(in context: NotifierContext) -> Single<Void>? { context.reach(endpoint) }

    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void> {
        let (title, link) = (Self.escaped(notice.title).cut(to: 500), Self.escaped(notice.url).cut(to: 500))
        let lines = notice.text(limit: Self.longestText - title.utf8.count - link.utf8.count, escape: Self.escaped)
        let text = "\(Self.marks[notice.urgency] ?? "") \(title)\n\(lines)\n\(link)"
        return context.post(["text": .string(text), "mrkdwn": false, "unfurl_links": false], to: endpoint)
    }

    /// Slack's mentions and links are in angle brackets. The other two ignore `mrkdwn`, and find them in `@name` and
    /// `[text](address)`, which a space without width breaks up.
    private static func escaped(_ text: String) -> String {
        text.escaping("&<>@]") { ["&": "&amp;", "<": "&lt;", ">": "&gt;"][$0] ?? "\($0)\u{200B}" }
    }
}
