import FoundationEssentials
import VitrineFlow
import VitrineJSON
import VitrineRx

/// How a ``Chart`` draws its series.
public enum ChartStyle: String, Sendable {
    /// Lines.
    case line
    /// Lines that are filled in below.
    case area
    /// Bars.
    case bar
}

/// The dashboard's chart, of an Output's items. When they only grow at the end and shrink at the start, only the new
/// ones travel. A figure that is nil leaves a gap. `unit` is as in a widget's configuration.
///
/// ```swift
/// Chart("Traffic", \.samples, x: \.time, series: ["In": \.received, "Out": \.sent], unit: "bytes/s")
/// ```
public struct Chart<Model: ViewModel>: View {
    /// The card.
    public let body: Views<Model>

    /// Draws the items over time.
    public init<Item>(
        _ label: String, _ items: KeyPath<Model.Output, Driver<[Item]>>, x: KeyPath<Item, Date>,
        series: KeyValuePairs<String, (Item) -> Double?>, style: ChartStyle = .line, unit: String? = nil
    ) {
        self.init(label, items, axis: "time", series: series, style: style, unit: unit) {
            .figure(($0[keyPath: x].timeIntervalSince1970 * 1000).rounded())
        }
    }

    /// Draws the items along a scale of numbers.
    public init<Item>(
        _ label: String, _ items: KeyPath<Model.Output, Driver<[Item]>>, x: KeyPath<Item, Double>,
        series: KeyValuePairs<String, (Item) -> Double?>, style: ChartStyle = .line, unit: String? = nil
    ) {
        self.init(label, items, axis: "number", series: series, style: style, unit: unit) { .figure($0[keyPath: x]) }
    }

    /// Draws the items as categories, in their order.
    public init<Item>(
        _ label: String, _ items: KeyPath<Model.Output, Driver<[Item]>>, x: KeyPath<Item, String>,
        series: KeyValuePairs<String, (Item) -> Double?>, style: ChartStyle = .bar, unit: String? = nil
    ) {
        self.init(label, items, axis: "category", series: series, style: style, unit: unit) { .string($0[keyPath: x]) }
    }

    private init<Item>(
        _ label: String, _ items: KeyPath<Model.Output, Driver<[Item]>>, axis: String,
        series: KeyValuePairs<String, (Item) -> Double?>, style: ChartStyle, unit: String?, x: @escaping (Item) -> JSON
    ) {
        let points = Property(items) { items in
            let placed = items.map { (x: x($0), item: $0) }.filter { !$0.x.isNull }
            let ordered = axis == "category" ? placed : placed.sorted { $0.x.double ?? 0 < $1.x.double ?? 0 }
            return .array(ordered.map { x, item in .array([x] + series.map { JSON.figure($0.value(item)) }) })
        }
        var names = DistinctNames()
        let options: JSONObject = [
            "axis": .string(axis), "style": .string(style.rawValue), "format": .format(unit: unit, decimals: nil),
            "series": .array(series.map { .string(names.next($0.key)) }),
        ]
        body = Views(
            Node(type: "chart", options: options, properties: ["label": Property(label)], state: .points(points)))
    }
}
