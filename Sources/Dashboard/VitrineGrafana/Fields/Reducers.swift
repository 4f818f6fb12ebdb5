import VitrineSupport

/// Grafana's calculations, as Vitrine's `reduce`.
enum Reducers {
    /// Each with the heading that Grafana gives its column.
    private static let known: [String: (name: String, title: String)] = [
        "lastNotNull": ("last", "Last *"), "last": ("final", "Last"), "current": ("last", "Last"),
        "firstNotNull": ("first", "First *"), "first": ("first", "First"), "min": ("min", "Min"), "max": ("max", "Max"),
        "mean": ("mean", "Mean"), "avg": ("mean", "Mean"), "sum": ("sum", "Total"), "total": ("sum", "Total"),
        "count": ("count", "Count"), "range": ("spread", "Range"), "diff": ("change", "Difference"),
        "delta": ("increase", "Delta"),
    ]

    static func name(of calculation: String) throws(Refusal) -> String {
        guard let name = known[calculation]?.name else {
            throw Refusal("the calculation \(Suggestion.quoted(calculation)) is not supported")
        }
        return name
    }

    static func title(of calculation: String) -> String { known[calculation]?.title ?? calculation }

    /// Whether it makes of one point just that point.
    static func keepsLoneFigure(_ name: String) -> Bool { !["count", "spread", "change", "increase"].contains(name) }
}
