import VitrineFlow
import VitrineJSON
import VitrineRx

/// The look of a ``Text``.
public enum TextStyle: String, Sendable {
    /// A paragraph.
    case body
    /// A heading below the screen's ``Title``.
    case heading
    /// A remark, in grey.
    case muted
    /// News of progress or success, which a screen reader reads out when it changes.
    case status
    /// A failure, which a screen reader reads out at once.
    case critical
}

/// A paragraph. It is never read as markup, keeps its line breaks, and takes no room while it is empty.
public struct Text<Model: ViewModel>: View {
    /// The text.
    public let body: Views<Model>

    /// Shows a constant.
    public init(_ text: String, style: TextStyle = .body) { self.init(property: Property(text), style: style) }

    /// Shows an Output.
    public init(_ output: KeyPath<Model.Output, Driver<String>>, style: TextStyle = .body) {
        self.init(property: Property(output, JSON.string), style: style)
    }

    /// Shows an Output while it is not nil.
    public init(_ output: KeyPath<Model.Output, Driver<String?>>, style: TextStyle = .body) {
        self.init(property: Property(output) { JSON($0) }, style: style)
    }

    /// Shows an Output of any type, in the words of `format`.
    public init<Value>(
        _ output: KeyPath<Model.Output, Driver<Value>>, style: TextStyle = .body, format: @escaping (Value) -> String
    ) {
        self.init(property: Property(output) { .string(format($0)) }, style: style)
    }

    private init(property: Property, style: TextStyle) {
        body = Views(Node(type: "text", options: ["style": .string(style.rawValue)], properties: ["text": property]))
    }
}

/// A screen's main heading. The first one also names the page, or the dialog that it is in.
public struct Title<Model: ViewModel>: View {
    /// The heading.
    public let body: Views<Model>

    /// Shows a constant.
    public init(_ text: String) { body = Views(Node(type: "title", properties: ["text": Property(text)])) }

    /// Shows an Output.
    public init(_ output: KeyPath<Model.Output, Driver<String>>) {
        body = Views(Node(type: "title", properties: ["text": Property(output, JSON.string)]))
    }
}
