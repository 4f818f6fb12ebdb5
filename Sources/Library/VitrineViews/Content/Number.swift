import VitrineFlow
import VitrineJSON
import VitrineRx

/// The dashboard's number: one large figure on a card. `unit` and `decimals` are as in a widget's configuration.
public struct Number<Model: ViewModel>: View {
    private var node: Node

    /// The card.
    public var body: Views<Model> { return Views(node) }

    /// Shows a count.
    public init(_ label: String, _ value: KeyPath<Model.Output, Driver<Int>>, unit: String? = nil) {
        self.init(label, property: Property(value, JSON.integer), format: .format(unit: unit, decimals: nil))
    }

    /// Shows a measurement.
    public init(
        _ label: String, _ value: KeyPath<Model.Output, Driver<Double>>, unit: String? = nil, decimals: Int? = nil
    ) {
        self.init(label, property: Property(value, JSON.figure), format: .format(unit: unit, decimals: decimals))
    }

    /// Shows a measurement, or a dash while it is nil.
    public init(
        _ label: String, _ value: KeyPath<Model.Output, Driver<Double?>>, unit: String? = nil, decimals: Int? = nil
    ) {
        self.init(label, property: Property(value, JSON.figure), format: .format(unit: unit, decimals: decimals))
    }

    private init(_ label: String, property: Property, format: JSON) {
        node = Node(
            type: "number", options: ["format": format], properties: ["label": Property(label), "value": property])
    }

    /// Draws a small line of recent values below the figure, oldest first.
    public func trend(_ values: KeyPath<Model.Output, Driver<[Double]>>) -> Self {
        var copy = self
        copy.node.state = .points(Property(values) { .array($0.map(JSON.figure)) })
        return copy
    }
}

extension JSON {
    /// As the page's formatter takes it, which fails on more than 20 decimals.
    static func format(unit: String?, decimals: Int?) -> JSON {
        var format = JSONObject()
        format["unit"] = unit.map(JSON.string)
        format["decimals"] = decimals.map { .integer(Swift.min(Swift.max($0, 0), 20)) }
        return .object(format)
    }
}
