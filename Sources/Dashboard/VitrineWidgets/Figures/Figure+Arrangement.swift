import VitrineConfig

extension Figure {
    /// The keys that say which of several figures are shown, and in what order.
    public struct Arrangement: Sendable {
        /// The values of the key `order`.
        public enum Order: String, CaseIterable, Sendable { case source, name, largest, smallest }

        var limit: Int
        var order: Order
    }
}

extension Figure.Arrangement {
    /// Reads `limit` and `order`, with those defaults.
    public init(_ keys: ConfigKeys, limit usual: Int, order usualOrder: Order = .source) {
        limit = keys.optional("limit", .integer(in: 1...100), "How many figures are shown; \(usual) if unset.") ?? usual
        order = keys.optional("order", .choice(Order.self), "The order of its figures.") ?? usualOrder
    }
}
