import VitrineFlow
import VitrineJSON
import VitrineRx

/// Puts declared views on a scene: their layout as one constant Output, and each value that can change as another.
final class LiveScreen {
    let nodes: [Node]
    let bindings: Bindings
    /// By the ids of their nodes.
    private(set) var fields: [String: any LiveField] = [:]
    private(set) var lists: [String: LiveRows] = [:]
    /// Each with the nodes around it, any of which may hide it.
    private var titles: [[Node]] = []

    init(_ nodes: [Node], bindings: Bindings, on scene: Scene) {
        (self.nodes, self.bindings) = (nodes, bindings)
        let layout = nodes.map { bind($0, within: "", below: [], to: scene) }
        if !titles.isEmpty { scene.output("title", follow(firstShownTitle)) }
        // It is the last Output, so a page that has it has all the values too.
        scene.output("layout", constant: JSON.array(layout))
    }

    private func bind(_ declared: Node, within parent: String, below ancestors: [Node], to scene: Scene) -> JSON {
        let node = declared.checked(against: bindings, isInRow: false)
        let id = node.id(within: parent)
        var values = JSONObject()
        func output(_ name: String) -> String {
            values[name] = ["output": .string("\(id):\(name)")]
            return "\(id):\(name)"
        }
        for (name, property) in node.sortedProperties {
            if property.sources.isEmpty {
                values[name] = ["value": property.read(bindings)]
            } else {
                scene.output(output(name), follow(property))
            }
        }
        switch node.state {
        case .field(let start):
            let field = start(bindings, ancestors.contains { $0.type == "form" })
            fields[id] = field
            scene.output(output("value"), field.value.asDriver())
            scene.output(output("problem"), field.problem.asDriver())
        case .rows(let source):
            let list = LiveRows(source, id: id, bindings: bindings)
            lists[id] = list
            scene.output(output("layouts"), list.layouts.asDriver())
            scene.series(output("rows"), list.rows.asDriver().map { $0 ?? [] })
            scene.output(output("isLoading"), list.rows.asDriver().map { $0 == nil })
        case .points(let property):
            scene.series(output("points"), follow(property).map { $0.array ?? [] })
        case nil:
            break
        }
        if node.type == "title" { titles.append(ancestors + [node]) }
        let children = node.children.map { bind($0, within: id, below: ancestors + [node], to: scene) }
        return node.json(id: id, values: values, children: children)
    }

    private var firstShownTitle: Property {
        let sources = titles.flatMap { way in way.map { $0.properties["hidden"] } + [way.last?.properties["text"]] }
        return Property(sources: sources.flatMap { $0?.sources ?? [] }) { [titles] bindings in
            let shown = titles.first { way in !way.contains { $0.isMarked("hidden", in: bindings) } }
            return shown?.last?.properties["text"]?.read(bindings) ?? .null
        }
    }

    private func follow(_ property: Property) -> Driver<JSON> {
        let relay = BehaviorRelay(value: JSON.null)
        bindings.follow(property.sources) { [bindings] in relay.accept(property.read(bindings)) }
        relay.accept(property.read(bindings))
        return relay.asDriver()
    }
}
