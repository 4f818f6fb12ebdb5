import VitrineConfig
import VitrineJSON

/// The value of a `check` source.
struct CheckResult {
    /// Why the target is down, or nil if it is up.
    let fault: String?
    var latency: Duration?
    var status: Int?
    var certificateDays: Double?
    var isCertificateExpiring = false
    /// Of a DNS check.
    var answers: [String]?

    func json(redactedBy redactor: Redactor) -> JSON {
        var json: JSONObject = [
            "up": .bool(fault == nil),
            "latency": JSON(latency.map { $0 / .milliseconds(1) }, decimals: 1),
            "status": JSON(status),
            "certificateDays": JSON(certificateDays?.rounded(.down), decimals: 0),
            "detail": JSON(fault.map(redactor.redact) ?? expiryInWords),
        ]
        if isCertificateExpiring { json["certificateExpiring"] = true }
        json["answers"] = answers.map { .array($0.map(JSON.string)) }
        return .object(json)
    }

    private var expiryInWords: String? {
        guard isCertificateExpiring, let days = certificateDays.map({ Int($0.rounded(.down)) }) else { return nil }
        let when = days == 0 ? "within a day" : days == 1 ? "in 1 day" : "in \(days) days"
        return days < 0 ? "The certificate has expired." : "The certificate expires \(when)."
    }
}
