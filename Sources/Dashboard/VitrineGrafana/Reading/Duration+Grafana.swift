import VitrineSupport

extension Duration {
    /// Such as `5m`, `1y`, or `>10s` as old dashboards give a least interval. A bare number is seconds.
    init?(grafana written: String) {
        let text = String(written.stripped.trimmingPrefix(">").trimmingPrefix("<")).stripped
        let days = ["M": 30, "y": 365][text.suffix(1)].flatMap { size in UInt16(text.dropLast()).map { Int($0) * size }
        }
        guard let length = Duration(written: days.map { "\($0)d" } ?? (Int(text) == nil ? text : text + "s")),
            length > .zero
        else { return nil }
        self = length
    }
}
