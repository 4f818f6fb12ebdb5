import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx

/// `type: http`
struct HTTPSource: PolledSource {
    private let endpoint: Endpoint
    private let payload: Payload
    private let format: FormatOptions

    var traits: SourceTraits { SourceTraits { $0.columns = format.columns } }

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .address, "The address to fetch."))
        payload = Payload(keys, contentType: endpoint.contentType)
        format = FormatOptions(keys)
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        let request = payload.added(
            to: endpoint.request(accepting: "application/json, */*;q=0.8", timeout: context.timeout))
        return context.download(request) { [format] response in
            let document = Document(
                response.body, contentType: response.headers["Content-Type"], name: WebURL(response.url)?.path)
            return Reading(try document.read(format))
        }
    }
}
