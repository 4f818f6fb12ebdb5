import VitrineFlow
import VitrineJSON
import VitrineRx

/// A JavaScript view among declared ones. It is written with `defineScene`, and sees only what is bound here.
///
/// ```swift
/// ScriptView("map").output("pins", \.pins).input("select", \.selectPin)
/// ```
public struct ScriptView<Model: ViewModel>: View {
    private var node: Node

    /// The view.
    public var body: Views<Model> { return Views(node) }

    /// Shows the view that is registered for `kind`.
    public init(_ kind: String) { node = Node(type: "script", options: ["kind": .string(kind), "inputs": []]) }

    /// Gives it an Output under that name.
    public func output(_ name: String, _ output: KeyPath<Model.Output, Driver<some Encodable>>) -> Self {
        let property = Property(sources: [OutputPath(output)]) { bindings in
            bindings.latest(output).map { [JSON.output($0, bindings.dates)] } ?? .null
        }
        return showing(property, as: name)
    }

    /// Gives it a constant under that name, such as a part of its row's item.
    public func output(_ name: String, constant value: some Encodable) -> Self {
        showing(Property { [JSON.output(value, $0.dates)] }, as: name)
    }

    /// Lets it send an Input without a value under that name.
    public func input(_ name: String, _ input: KeyPath<Model.Input, Signal<Void>>) -> Self {
        taking(Control(input) { _, _ in }, as: name)
    }

    /// Lets it send an Input under that name. A value that does not decode is refused.
    public func input<Value: Decodable>(_ name: String, _ input: KeyPath<Model.Input, Signal<Value>>) -> Self {
        taking(Control(input) { try $0.decode(Value.self, dates: $1.dates) }, as: name)
    }

    /// The value is in an array of one, so that null can mean that there is none yet.
    private func showing(_ property: Property, as name: String) -> Self {
        var copy = self
        copy.node.properties["output." + name] = property
        return copy
    }

    private func taking(_ control: Control, as name: String) -> Self {
        var copy = self
        copy.node.controls[name] = control
        copy.node.options["inputs"] = .array(copy.node.controls.keys.sorted().map(JSON.string))
        return copy
    }
}
