import VitrineFlow
import VitrineJSON
import VitrineRx

/// A labelled switch.
public struct Toggle<Model: ViewModel>: View {
    private enum Content {
        case field(Field<Model.Input, Bool>)
        case constant(isOn: Bool, Control)
    }

    private let label: String
    private var content: Content

    /// The switch.
    public var body: Views<Model> {
        switch content {
        case .field(let field):
            return Views(field.node("toggle", properties: ["label": Property(label)]))
        case .constant(let isOn, let control):
            let properties = ["label": Property(label), "value": Property(JSON.bool(isOn))]
            return Views(Node(type: "toggle", properties: properties, controls: ["": control]))
        }
    }

    /// Sends its new state at each change. It starts off, and each value of the Output `isOn` sets it.
    public init(
        _ label: String, input: KeyPath<Model.Input, Signal<Bool>>, isOn: KeyPath<Model.Output, Driver<Bool>>? = nil
    ) {
        var field = Field(
            input: input, shown: { isOn, _ in isOn ?? false }, read: { json, _ in try json.toggleState() },
            write: { isOn, _ in .bool(isOn) })
        field.set(by: isOn) { $0 }
        (self.label, content) = (label, .field(field))
    }

    /// For a row: shows `isOn`, and sends `value` with the state that was asked for. It goes back unless the item changes.
    public init<Value>(
        _ label: String, input: KeyPath<Model.Input, Signal<(Value, Bool)>>, value: Value, isOn: Bool
    ) {
        self.label = label
        content = .constant(isOn: isOn, Control(input) { json, _ in (value, try json.toggleState()) })
    }

    /// Judges the state on the server: `rule` returns what is wrong with it, or nil. A row's toggle is not judged.
    public func validate(_ rule: @escaping (Bool) -> String?) -> Self { changingField { $0.validate(rule) } }

    /// Lets the view model say what is wrong with the state. Its form cannot be sent until that Output is nil again.
    public func validate(by problem: KeyPath<Model.Output, Driver<String?>>) -> Self {
        changingField { $0.validate(by: problem) }
    }

    private func changingField(_ change: (inout Field<Model.Input, Bool>) -> Void) -> Self {
        guard case .field(var field) = content else { return self }
        change(&field)
        var copy = self
        copy.content = .field(field)
        return copy
    }
}

extension JSON {
    fileprivate func toggleState() throws -> Bool {
        guard let isOn = bool else { throw Refusal("expected true or false") }
        return isOn
    }
}
