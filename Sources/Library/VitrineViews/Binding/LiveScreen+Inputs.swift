import VitrineJSON

extension LiveScreen {
    private typealias Step = (node: Node, id: String)

    /// Checks that a person could have sent this `control` Input, and returns its delivery.
    func prepare(_ posted: JSON) throws -> () -> Void {
        guard let id = posted["id"]?.string else {
            throw Refusal("expected an object with the \"id\" of a control in the layout")
        }
        let way = try way(to: id, among: nodes, within: "", row: posted["row"]?.string, isInRow: false)
        guard let node = way.last?.node, let control = node.controls[posted["name"]?.string ?? ""] else {
            throw Refusal("\"\(id.prefix(64))\" has no such control")
        }
        for mark in ["hidden", "disabled"] where way.contains(where: { $0.node.isMarked(mark, in: bindings) }) {
            throw Refusal("\(name(of: node)) is \(mark)")
        }
        if let seen = posted["cells"], let row = posted["row"]?.string,
            let list = way.compactMap({ lists[$0.id] }).last, list.cells(ofRow: row) != seen
        {
            throw Refusal("the row has changed since \(name(of: node)) was used")
        }
        let value = posted["value"] ?? .null
        if let field = fields[id] { return try field.prepareEdit(value) }
        if node.options["role"] == "submit", let form = way.last(where: { $0.node.type == "form" }) {
            try validate(form)
        }
        return try control.prepare(value, bindings)
    }

    /// The nodes from the top down to the one with that id.
    private func way(to id: String, among nodes: [Node], within parent: String, row: String?, isInRow: Bool) throws
        -> [Step]
    {
        guard let declared = nodes.first(where: { (id + "/").hasPrefix($0.id(within: parent) + "/") }) else {
            throw Refusal("the screen has no \"\(id.prefix(64))\"")
        }
        let step = (node: declared.checked(against: bindings, isInRow: isInRow), id: declared.id(within: parent))
        if step.id == id { return [step] }
        guard let list = lists[step.id] else {
            return try [step] + way(to: id, among: step.node.children, within: step.id, row: row, isInRow: isInRow)
        }
        guard let row else { throw Refusal("a control in a row needs that row's key as \"row\"") }
        guard let cells = list.nodes(ofRow: row) else { throw Refusal("there is no row \"\(row.prefix(64))\"") }
        return try [step] + way(to: id, among: cells, within: step.id, row: row, isInRow: true)
    }

    /// The view model hears of untouched fields first, since it may be the one that judges them.
    private func validate(_ form: Step) throws {
        let reports = usableFields(in: form).map { $1.prepareReport() }
        // Twice, since what the view model hears of one field may make it set another, before or after it.
        for report in reports + reports { report() }
        let problems = usableFields(in: form).compactMap { node, field in
            field.problem.value.string.map { "\(name(of: node)): \($0)" }
        }
        guard problems.isEmpty else { throw Refusal("the form is not valid. " + problems.joined(separator: " ")) }
    }

    private func usableFields(in step: Step) -> [(Node, any LiveField)] {
        if step.node.isMarked("hidden", in: bindings) || step.node.isMarked("disabled", in: bindings) { return [] }
        if let field = fields[step.id] { return [(step.node, field)] }
        return step.node.children.flatMap { usableFields(in: ($0, $0.id(within: step.id))) }
    }

    private func name(of node: Node) -> String {
        "\"\((node.properties["label"]?.read(bindings) ?? node.options["kind"])?.string ?? node.type)\""
    }
}
