import VitrineClient
import VitrineJSON
import VitrineLoop
import VitrineRx

extension SourceContext {
    /// Sends the request for each subscriber and decodes the reply off the loop. A body with an ETag is downloaded
    /// again only once it has changed.
    public func download<Value: Sendable>(
        _ request: ClientRequest, decode: @escaping @Sendable (ClientResponse) throws -> Value
    ) -> Single<Value> {
        var known: (tag: String, bulk: Bulk<Value>)?
        return .deferred {
            var request = request
            if let known { request.headers["If-None-Match"] = known.tag }
            return client.send(request).flatMap { response in
                if response.status == 304, let known { return .just(known.bulk.value) }
                guard response.isSuccess else { throw response.failure(at: now()) }
                return offload(size: response.body.count) { try decode(response) }.do(onSuccess: { value in
                    known = request.method == "GET" ? response.headers["ETag"].map { ($0, Bulk(value)) } : nil
                })
            }
        }
    }
}
