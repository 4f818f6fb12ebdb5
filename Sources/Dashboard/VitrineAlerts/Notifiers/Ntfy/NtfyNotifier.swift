import VitrineClient
import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSources

/// `type: ntfy`. It publishes as JSON, so that no text of a user's goes into a header.
struct NtfyNotifier: Notifier {
    /// ntfy turns a message of 4,096 bytes into an attachment, and takes twice that of JSON, in which quotes double.
    private static let longestMessage = 3000
    private static let looks: [Urgency: (priority: Int, tag: String)] = [
        .critical: (4, "rotating_light"), .warning: (3, "warning"), .acknowledged: (2, "eyes"),
        .ended: (3, "white_check_mark"),
    ]

    let isForPeople = true
    private let endpoint: Endpoint
    private let topic: String
    private let criticalPriority: Int?

    init(_ keys: ConfigKeys) {
        let address = ConfigValue<String>.url.map(placeholder: (server: "", topic: ""), Self.split)
        let url = keys.required("url", address, "The topic's address, such as https://ntfy.sh/a-long-secret-name.")
        (endpoint, topic) = (Endpoint(keys, url: url.server), url.topic)
        criticalPriority = keys.optional("priority", .integer(in: 1...5), "That of a critical alert; 4 if unset.")
    }

    func reach(in context: NotifierContext) -> Single<Void>? { context.reach(endpoint) }

    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void> {
        let look = Self.looks[notice.urgency]
        let priority = (notice.urgency == .critical ? criticalPriority : nil) ?? look?.priority
        let message: JSON = [
            "topic": .string(topic), "title": .string(notice.title),
            "message": .string(notice.text(limit: Self.longestMessage)), "priority": JSON(priority),
            "tags": [JSON(look?.tag)], "click": .string(notice.url),
        ]
        return context.post(message, to: endpoint)
    }

    /// JSON is posted to the server's root, with the credentials and the query of the topic's address.
    private static func split(_ url: String) throws -> (server: String, topic: String) {
        let page = url.prefix { $0 != "?" && $0 != "#" }
        let topic = WebURL(url)?.path.split(separator: "/").last ?? ""
        guard (1...64).contains(topic.count), topic.allSatisfy({ $0.isLetter || $0.isNumber || "-_".contains($0) }),
            let place = page.ranges(of: topic).last
        else { throw ConfigFault("it must end in a topic of up to 64 letters, digits, - and _") }
        return (String(url[..<place.lowerBound] + url[page.endIndex...]), String(topic))
    }
}
