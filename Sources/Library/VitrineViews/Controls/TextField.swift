import VitrineFlow
import VitrineJSON
import VitrineRx

/// What a ``TextField`` is for, which sets its size and a phone's keyboard. None of them validates.
public enum TextFieldKind: String, Sendable {
    /// One line.
    case text
    /// Several lines.
    case multiline
    /// Shown as dots, and never sent to the page.
    case password
    /// An address for mail.
    case email
    /// Digits.
    case number
    /// A query.
    case search
}

/// A labelled field that sends its text after each edit.
public struct TextField<Model: ViewModel>: View {
    private var field: Field<Model.Input, String>
    private let properties: [String: Property]
    private var options: JSONObject

    /// The field.
    public var body: Views<Model> { return Views(field.node("field", options: options, properties: properties)) }

    /// Makes an empty field. Each value of the Output `text` fills it in, but never while someone is typing there.
    public init(
        _ label: String, input: KeyPath<Model.Input, Signal<String>>,
        text: KeyPath<Model.Output, Driver<String>>? = nil, prompt: String? = nil, kind: TextFieldKind = .text
    ) {
        field = Field(
            input: input, shown: { text, _ in text ?? "" },
            read: { json, _ in
                guard let text = json.string else { throw Refusal("expected text") }
                guard kind == .multiline || !text.utf8.contains(where: { $0 == 10 || $0 == 13 }) else {
                    throw Refusal("expected one line of text")
                }
                return text
            },
            write: { text, _ in kind == .password && !text.isEmpty ? .null : .string(text) })
        // As a browser would hold it, or the page and the server would never agree.
        field.set(by: text) { text in
            let lines = text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r" || $0 == "\r\n" }
            return lines.joined(separator: kind == .multiline ? "\n" : " ")
        }
        properties = ["label": Property(label), "prompt": Property(prompt)]
        options = ["kind": .string(kind.rawValue)]
    }

    /// Judges the text on the server: `rule` returns what is wrong with it, or nil.
    public func validate(_ rule: @escaping (String) -> String?) -> Self {
        var copy = self
        copy.field.validate(rule)
        return copy
    }

    /// Lets the view model say what is wrong with the text. Its form cannot be sent until that Output is nil again.
    public func validate(by problem: KeyPath<Model.Output, Driver<String?>>) -> Self {
        var copy = self
        copy.field.validate(by: problem)
        return copy
    }

    /// Gives it the focus when its screen appears.
    public func autofocus() -> Self {
        var copy = self
        copy.options["autofocus"] = true
        return copy
    }
}
