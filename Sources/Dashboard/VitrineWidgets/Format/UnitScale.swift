/// How the page scales a figure of some unit. Public/dashboard/format.js has the same.
struct UnitScale {
    private static let metric = ["", "k", "M", "G", "T", "P"]
    private static let binary = ["", "Ki", "Mi", "Gi", "Ti", "Pi"]
    private static let counts = ["", "K", "M", "B", "T"]
    private static let times: [(String, Double)] = [
        ("ns", 1e-9), ("µs", 1e-6), ("ms", 0.001), ("s", 1), ("min", 60), ("h", 3600), ("d", 86_400), ("y", 31_536_000),
    ]

    /// Each with its size, the smallest first.
    let steps: [(name: String, size: Double)]
    let isTime: Bool

    init?(of unit: String) {
        func multiples(of base: Double, _ prefixes: [String], _ ending: String) -> [(String, Double)] {
            zip(prefixes, sequence(first: 1.0) { $0 * base }).map { ($0 + ending, $1) }
        }
        let metric = [
            "bits/s": "bit/s", "decbytes": "B", "decbits": "b", "Bps": "B/s", "bps": "b/s", "pps": "p/s", "hertz": "Hz",
        ]
        let counted = ["short": "", "reqps": " req/s", "iops": " io/s", "opm": " ops/min"]
        isTime = ["seconds", "milliseconds", "dtdurations"].contains(unit)
        if isTime {
            steps = Self.times.map { ($0, unit == "milliseconds" ? $1 * 1000 : $1) }
        } else if let ending = ["bytes": "B", "bytes/s": "B/s", "binBps": "B/s"][unit] {
            steps = multiples(of: 1024, Self.binary, ending)
        } else if let ending = metric[unit] {
            steps = multiples(of: 1000, Self.metric, ending)
        } else if let ending = counted[unit] {
            steps = multiples(of: 1000, Self.counts, ending)
        } else if unit == "percentunit" {
            steps = [("%", 0.01)]
        } else {
            return nil
        }
    }
}
