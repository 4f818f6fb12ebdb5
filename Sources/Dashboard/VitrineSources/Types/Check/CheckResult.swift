import VitrineClient
import VitrineJSON
import VitrineSupport

/// The value of a `check` source.
struct CheckResult {
    /// Why the target is down, or nil if it is up.
    let fault: String?
    var latency: Duration?
    var status: Int?
    var certificateDays: Double?

    var json: JSON {
        [
            "up": .bool(fault == nil),
            "latency": JSON(latency.map { $0 / .milliseconds(1) }, decimals: 1),
            "status": JSON(status),
            "certificateDays": JSON(certificateDays?.rounded(.down), decimals: 0),
            "detail": JSON(fault),
        ]
    }
}

extension CheckResult {
    init(_ response: ClientResponse, fault: String?, now: Timestamp) {
        self.init(
            fault: fault, latency: response.elapsed, status: response.status == 0 ? nil : response.status,
            certificateDays: response.certificateExpiry.map { (Double($0) - Double(now)) / 86_400_000 })
    }
}
