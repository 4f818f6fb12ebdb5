import VitrineConfig
import VitrineRx
import VitrineSources

/// `type: webhook`
struct WebhookNotifier: Notifier {
    let isForPeople = false
    private let endpoint: Endpoint

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .url, "The address to post to."))
    }

    func reach(in context: NotifierContext) -> Single<Void>? { context.reach(endpoint) }

    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void> {
        context.post(.object(notice.json), to: endpoint) { $0.headers["Idempotency-Key"] = notice.id }
    }
}
