import VitrineFlow
import VitrineJSON
import VitrineRx

/// A bar that shows how far some work has come.
public struct ProgressView<Model: ViewModel>: View {
    /// The bar.
    public let body: Views<Model>

    /// Says only that work is under way.
    public init(_ label: String) { self.init(label, property: Property(JSON.null)) }

    /// Shows a constant from 0 to 1, as in a row.
    public init(_ label: String, value: Double) { self.init(label, property: Property(JSON.fraction(value))) }

    /// Shows an Output from 0 to 1.
    public init(_ label: String, value: KeyPath<Model.Output, Driver<Double>>) {
        self.init(label, property: Property(value, JSON.fraction))
    }

    private init(_ label: String, property: Property) {
        body = Views(Node(type: "progress", properties: ["label": Property(label), "value": property]))
    }
}

extension JSON {
    fileprivate static func fraction(_ value: Double) -> JSON { value.isNaN ? .null : .number(min(max(value, 0), 1)) }
}
