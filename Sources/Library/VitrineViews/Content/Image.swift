import VitrineFlow
import VitrineJSON
import VitrineRx

/// A picture. Its source is the name of a file in the app's views folder, a path of the app that starts with `/`, or
/// a `data:` URL. The page loads nothing from other hosts.
public struct Image<Model: ViewModel>: View {
    /// The picture.
    public let body: Views<Model>

    /// Shows a constant source. `label` is what a screen reader says, and empty for decoration; `width` is in CSS pixels.
    public init(_ source: String, label: String, width: Int? = nil) {
        self.init(property: Property(source), label: label, width: width)
    }

    /// Shows the source that an Output gives, and nothing while that is empty.
    public init(_ source: KeyPath<Model.Output, Driver<String>>, label: String, width: Int? = nil) {
        self.init(property: Property(source, JSON.string), label: label, width: width)
    }

    private init(property: Property, label: String, width: Int?) {
        let width = Property(width.map(JSON.integer) ?? .null)
        body = Views(Node(type: "image", properties: ["value": property, "label": Property(label), "width": width]))
    }
}
