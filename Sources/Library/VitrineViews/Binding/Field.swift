import VitrineJSON
import VitrineRx

/// A control that holds a value: a text field, a toggle or a picker.
struct Field<Input, Value: Equatable> {
    let input: KeyPath<Input, Signal<Value>>
    /// The value that it shows, given the last one that was entered or set.
    let shown: (Value?, Bindings) -> Value?
    let read: (JSON, Bindings) throws -> Value
    let write: (Value, Bindings) -> JSON
    /// The Outputs that `shown`, `write` and `rules` read.
    var sources: [OutputPath] = []
    fileprivate var setter: (path: OutputPath, value: (Bindings) -> Value?)?
    fileprivate var rules: [(Value?, Bindings) -> String?] = []

    init(
        input: KeyPath<Input, Signal<Value>>, shown: @escaping (Value?, Bindings) -> Value?,
        read: @escaping (JSON, Bindings) throws -> Value, write: @escaping (Value, Bindings) -> JSON
    ) {
        (self.input, self.shown, self.read, self.write) = (input, shown, read, write)
    }

    mutating func set<Output, Given>(by output: KeyPath<Output, Driver<Given>>?, _ value: @escaping (Given) -> Value?) {
        setter = output.map { output in (OutputPath(output), { $0.latest(output).flatMap(value) }) }
    }

    mutating func validate(_ rule: @escaping (Value) -> String?) { rules.append { value, _ in value.flatMap(rule) } }

    mutating func validate<Output>(by output: KeyPath<Output, Driver<String?>>) {
        sources.append(OutputPath(output))
        rules.append { _, bindings in bindings.latest(output) ?? nil }
    }

    func node(_ type: String, options: JSONObject = [:], properties: [String: Property]) -> Node {
        var options = options
        if !rules.isEmpty { options["isValidated"] = true }
        return Node(
            type: type, options: options, properties: properties, controls: ["": Control(input, read: read)],
            state: .field { FieldState(self, bindings: $0, isCommand: !$1 && type != "field") })
    }
}

/// A field of a screen that is running.
protocol LiveField: AnyObject {
    var value: BehaviorRelay<JSON> { get }
    var problem: BehaviorRelay<JSON> { get }

    func prepareEdit(_ json: JSON) throws -> () -> Void
    /// The result makes what it shows now its value, and sends that to its Input unless it has heard it already.
    func prepareReport() -> () -> Void
}

private final class FieldState<Input, Value: Equatable>: LiveField {
    let value = BehaviorRelay(value: JSON.null)
    let problem = BehaviorRelay(value: JSON.null)

    private let field: Field<Input, Value>
    private let bindings: Bindings
    /// Whether it is a toggle or a picker outside a form.
    private let isCommand: Bool
    private var held: Value?
    private var reported: Value?

    init(_ field: Field<Input, Value>, bindings: Bindings, isCommand: Bool) {
        (self.field, self.bindings, self.isCommand) = (field, bindings, isCommand)
        bindings.follow(field.sources, publish)
        if let (path, value) = field.setter {
            bindings.follow([path]) { [self] in hold(value(bindings)) }
            held = value(bindings)
        }
        publish()
    }

    func prepareEdit(_ json: JSON) throws -> () -> Void {
        let new = try field.read(json, bindings)
        return { [self] in
            hold(new)
            send(new)
            // A command shows how things are, and not how someone wished them to be.
            if isCommand, let actual = field.setter?.value(bindings) { hold(actual) }
        }
    }

    func prepareReport() -> () -> Void {
        guard let seen = field.shown(held, bindings) else { return {} }
        return { [self] in
            let wasReplaced = field.shown(held, bindings) != seen
            if wasReplaced { hold(seen) }
            if wasReplaced || seen != reported { send(seen) }
            // The view model may answer with a change to this very field.
            if field.shown(held, bindings) != seen { hold(seen) }
        }
    }

    private func hold(_ value: Value?) {
        held = value
        publish()
    }

    private func send(_ value: Value) {
        reported = value
        bindings.subject(of: field.input)?.onNext(value)
    }

    private func publish() {
        let shown = field.shown(held, bindings)
        value.accept(shown.map { field.write($0, bindings) } ?? .null)
        let broken = field.rules.lazy.compactMap { [bindings] in $0(shown, bindings) }.first { !$0.isEmpty }
        let text: String? = broken ?? (shown == nil ? "Choose one." : nil)
        problem.accept(JSON(text))
    }
}
