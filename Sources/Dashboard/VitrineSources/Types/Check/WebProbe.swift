import VitrineClient
import VitrineConfig
import VitrineRx
import VitrineSupport

/// A check's `url` or `tcp`.
struct WebProbe: Probe {
    private let endpoint: Endpoint
    private let payload: Payload
    private let connectsOnly: Bool
    private let expectedStatuses: [Int]?
    private let body: BodyExpectations
    private let certificateWarning: Duration?

    init(_ keys: ConfigKeys) {
        let url = keys.optional("url", .address, "An address that should answer.")
        let address = keys.optional(
            "tcp", .hostAndPort.takingVariables(.plain), "A HOST:PORT that should accept connections.")
        let usesTLS = keys.optional("tls", .bool, "Whether the TCP port should also show a valid certificate.") ?? false
        endpoint = Endpoint(keys, url: url ?? "\(usesTLS ? "https" : "http")://\(address ?? "")")
        payload = Payload(keys, contentType: endpoint.contentType)
        connectsOnly = address != nil
        expectedStatuses = keys.optional(
            "status", .list(of: .integer(in: 100...599), orOne: true),
            "The statuses that count as up. The default is any below 400.")
        body = BodyExpectations(keys)
        certificateWarning = keys.optional(
            "certificate-warning", .duration, "How long before its certificate expires it is at warning, such as 14d.")
        for key in ["verify", "server-name", "client-certificate", "certificate-warning"]
        where connectsOnly && !usesTLS && keys.has(key) {
            keys.reject(key, "it needs \"tls: true\" beside it")
        }
    }

    func attempt(in context: SourceContext) -> Single<CheckResult> {
        var request = payload.added(to: endpoint.request(accepting: "*/*", timeout: context.timeout))
        request.connectsOnly = connectsOnly
        request.wantsCertificateExpiry = true
        request.followsRedirects = expectedStatuses?.contains { (300..<400).contains($0) } != true
        let reply = body.isEmpty && !connectsOnly ? context.client.head(of: request) : context.client.send(request)
        return reply.flatMap { response in
            fault(in: response, context).map { result(of: response, fault: $0, at: context.now()) }
        }
    }

    private func fault(in response: ClientResponse, _ context: SourceContext) -> Single<String?> {
        guard expectedStatuses?.contains(response.status) ?? (response.status < 400) else {
            let expected = expectedStatuses.map { ", not " + $0.map(String.init).joined(separator: " or ") }
            return .just("It answered \(response.statusInWords)\(expected ?? "").\(response.advice)")
        }
        guard !body.isEmpty else { return .just(nil) }
        return context.offload(size: response.body.count) { [body, redactor = context.redactor] in
            body.fault(in: response, hiding: redactor)
        }
    }

    private func result(of response: ClientResponse, fault: String?, at now: Timestamp) -> CheckResult {
        let left = response.certificateExpiry.map { Duration.milliseconds($0) - .milliseconds(now) }
        return CheckResult(
            fault: fault, latency: response.elapsed, status: response.status == 0 ? nil : response.status,
            certificateDays: left.map { $0 / .seconds(86_400) },
            isCertificateExpiring: left.flatMap { left in certificateWarning.map { left < $0 } } ?? false)
    }
}

extension HTTPClient {
    /// Hangs up before the body, which may be huge or endless.
    fileprivate func head(of request: ClientRequest) -> Single<ClientResponse> {
        stream(request).compactMap { if case .head(let head) = $0 { head } else { nil } }.take(1).asSingle()
    }
}

extension ConfigValue where Value == String {
    fileprivate static var hostAndPort: Self {
        text.validated("expected HOST:PORT, such as db.example.com:5432 or \"[::1]:22\"") { text in
            guard !text.contains(where: "/@?#".contains), let port = WebURL("http://\(text)")?.port else {
                return false
            }
            return port > 0 && text.hasSuffix(":\(port)")
        }
    }
}
