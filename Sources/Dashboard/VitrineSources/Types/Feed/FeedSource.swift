import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx

/// `type: feed`
struct FeedSource: PolledJSONSource {
    static let defaultInterval = Duration.seconds(15 * 60)
    private static let types = "application/atom+xml, application/rss+xml, application/feed+json, */*;q=0.8"

    private let endpoint: Endpoint

    let traits = SourceTraits { $0.titleField = "title" }

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .address, "The feed's address."))
    }

    func json(in context: SourceContext) -> Single<JSON> {
        context.download(endpoint.request(accepting: Self.types, timeout: context.timeout)) { response in
            try Feed(parsing: response.body, contentType: response.headers["Content-Type"], url: response.url).json
        }
    }
}
