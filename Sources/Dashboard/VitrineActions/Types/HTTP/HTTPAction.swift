import VitrineClient
import VitrineConfig
import VitrineRx
import VitrineSources

/// `type: http`. Its result is the status alone, since a body may echo the request's secrets.
struct HTTPAction: Performer {
    private let endpoint: Endpoint
    private let payload: Payload

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .address, "The address to call."))
        payload = Payload(keys, contentType: endpoint.contentType, usualMethod: "POST")
    }

    /// It follows no redirect, after which a POST would be a GET that succeeds and does nothing.
    func perform(in context: ActionContext) -> Single<String> {
        var request = payload.added(to: endpoint.request(accepting: "*/*", timeout: context.timeout))
        (request.followsRedirects, request.isSentOnce) = (false, true)
        request.headers["Idempotency-Key"] = request.headers["Idempotency-Key"] ?? context.runID
        return context.client.send(request).map { response in
            guard response.isSuccess else { throw response.failure(at: context.clock.now()) }
            return "The server answered with status \(response.status)."
        }
    }
}
