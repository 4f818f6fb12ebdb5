import VitrineFlow

/// A part of a screen, bound to the Inputs and Outputs of one kind of view model.
///
/// ```swift
/// struct CounterView: View {
///     var body: Views<CounterViewModel> {
///         Text(\.count) { "\($0) so far" }
///         Button("Add one", input: \.increment)
///     }
/// }
/// ```
public protocol View<Model> {
    /// The view model in whose `Input` and `Output` its key paths start.
    associatedtype Model: ViewModel

    /// What it consists of. It is read once, so whatever changes has to come from an Output.
    @ViewBuilder<Model> var body: Views<Model> { get }
}

/// Any number of views, in order.
public struct Views<Model: ViewModel>: View {
    let nodes: [Node]

    init(nodes: [Node]) { self.nodes = nodes }

    init(_ node: Node) { nodes = [node] }

    /// These views.
    public var body: Views<Model> { return self }

    func changing(_ change: (inout Node) -> Void) -> Self {
        var nodes = nodes
        for index in nodes.indices { change(&nodes[index]) }
        return Self(nodes: nodes)
    }
}

/// Collects the views of a block, which may use `if`, `switch` and `for`.
@resultBuilder
public enum ViewBuilder<Model: ViewModel> {
    /// Takes one view.
    public static func buildExpression<Content: View>(_ view: Content) -> Views<Model> where Content.Model == Model {
        view.body
    }

    /// Joins the statements of a block.
    public static func buildBlock(_ parts: Views<Model>...) -> Views<Model> { Views(joining: parts) }

    /// Joins the turns of a loop.
    public static func buildArray(_ parts: [Views<Model>]) -> Views<Model> {
        Views(joining: parts).changing { $0.markAsLooped() }
    }

    /// Takes an `if` without an `else`.
    public static func buildOptional(_ part: Views<Model>?) -> Views<Model> { part ?? Views(nodes: []) }

    /// Takes the first of two branches.
    public static func buildEither(first part: Views<Model>) -> Views<Model> { part.at(0) }

    /// Takes the second of two branches.
    public static func buildEither(second part: Views<Model>) -> Views<Model> { part.at(1) }
}

extension Views {
    fileprivate init(joining parts: [Self]) { nodes = parts.enumerated().flatMap { $1.at($0).nodes } }

    fileprivate func at(_ index: Int) -> Self { changing { $0.place.insert(index, at: 0) } }
}
