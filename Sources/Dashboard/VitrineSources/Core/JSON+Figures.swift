import VitrineJSON

extension JSON {
    /// A measurement without the digits that are only noise. What is unknown or not finite is null.
    package init(_ figure: Double?, decimals: Int) {
        let scale = (0..<decimals).reduce(1.0) { scale, _ in scale * 10 }
        guard let rounded = figure.map({ ($0 * scale).rounded() / scale }), rounded.isFinite else {
            self = .null
            return
        }
        self = Int(exactly: rounded).map(JSON.integer) ?? .number(rounded)
    }
}
