import VitrineConfig
import VitrineFormats
import VitrineRx

/// `type: sse`
struct SSESource: StreamingSource {
    private let endpoint: Endpoint
    private let eventName: String?
    private let format: FormatOptions

    var traits: SourceTraits { SourceTraits { $0.columns = format.columns } }

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .address, "The stream's address."))
        eventName = keys.optional("event", .text, "Take only events of this name. Unnamed ones are \"message\".")
        format = FormatOptions(keys)
    }

    func updates(in context: SourceContext) -> Observable<Single<Reading>> {
        let follower = StreamFollower(
            endpoint.request(accepting: "text/event-stream", timeout: context.timeout), context: context)
        var latest: Single<Reading>?
        return .deferred {
            // The first connection after a failure repeats the last value, with its old time, to clear the error.
            var isFirstConnection = true
            return follower.news().compactMap { [eventName, format] news in
                switch news {
                case .connected:
                    defer { isFirstConnection = false }
                    return isFirstConnection ? latest : nil
                case .dismissed:
                    return .error(SourceError("The stream has ended: the server answered with status 204."))
                case .event(let event):
                    guard eventName == nil || event.name == eventName else { return nil }
                    let time = context.now()
                    latest = context.offload(size: event.data.utf8.count) {
                        Reading(try Document(Array(event.data.utf8)).read(format), time: time)
                    }
                    return latest
                }
            }
        }
    }
}
