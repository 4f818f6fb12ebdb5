import VitrineFlow
import VitrineJSON
import VitrineRx

/// What a ``Button`` is for, which sets its look.
public enum ButtonRole: String, Sendable {
    /// One choice among others.
    case normal
    /// The main thing to do on its screen.
    case primary
    /// Sends its ``Form``, if that is valid. Enter in a field presses it.
    case submit
    /// Deletes or discards something.
    case destructive
    /// Has no border, as suits one that is in every row.
    case quiet
}

/// A button that sends an Input.
public struct Button<Model: ViewModel>: View {
    /// The button.
    public let body: Views<Model>

    /// Sends an Input that carries no value.
    public init(_ label: String, input: KeyPath<Model.Input, Signal<Void>>, role: ButtonRole = .normal) {
        self.init(label, input: input, value: (), role: role)
    }

    /// Sends `value`, such as its row's item or id. The value never leaves the server, so it can be of any type.
    public init<Value>(
        _ label: String, input: KeyPath<Model.Input, Signal<Value>>, value: Value, role: ButtonRole = .normal
    ) {
        body = Views(
            Node(
                type: "button", options: ["role": .string(role.rawValue)], properties: ["label": Property(label)],
                controls: ["": Control(input) { _, _ in value }]))
    }
}
