import VitrineJSON

/// A view as it was declared, without its view model's type.
struct Node {
    /// What the page draws it as.
    let type: String
    /// What never changes for one element of the page.
    var options: JSONObject = [:]
    var properties: [String: Property] = [:]
    var children: [Node] = []
    /// By name; a view with only one leaves it unnamed.
    var controls: [String: Control] = [:]
    var state: State?
    /// Its way through the statements and branches of its parent's block, which does not depend on its neighbours.
    var place: [Int] = []

    /// What has Outputs of its own, and so cannot be in a row.
    enum State {
        case field(start: (Bindings, _ isInForm: Bool) -> any LiveField)
        case rows(RowSource)
        case points(Property)
    }

    func id(within parent: String) -> String { parent + "/" + place.map(String.init).joined(separator: ".") }

    /// A control that a `for` has made is known only by its place, which in a row can pass to a neighbour.
    mutating func markAsLooped() {
        if !controls.isEmpty { options["isLooped"] = true }
        for index in children.indices { children[index].markAsLooped() }
    }

    func isMarked(_ name: String, in bindings: Bindings) -> Bool { properties[name]?.read(bindings) == true }

    /// This node, or else a notice of what the compiler could not catch.
    func checked(against bindings: Bindings, isInRow: Bool) -> Node {
        let problem: String
        if isInRow, state != nil {
            problem = "cannot be in a row; give the row a button that opens a screen for it"
        } else if !controls.values.allSatisfy({ $0.connect(bindings) }) {
            problem = "names an Input that was not given as .fromView"
        } else {
            return self
        }
        let label = properties["label"]?.read(bindings).string.map { " \"\($0)\"" } ?? ""
        return Node(
            type: "text", options: ["style": "critical"],
            properties: ["text": Property("The \(type)\(label) \(problem).")], place: place)
    }

    /// As the layout has it. `values` says where the page finds each property.
    func json(id: String, values: JSONObject, children: [JSON]) -> JSON {
        var json: JSONObject = ["id": .string(id), "type": .string(type)]
        if !options.isEmpty { json["options"] = .object(options) }
        if !values.isEmpty { json["values"] = .object(values) }
        if !children.isEmpty { json["children"] = .array(children) }
        return .object(json)
    }

    /// In an order that is the same each time, so that equal layouts are written alike.
    var sortedProperties: [(key: String, value: Property)] { properties.sorted { $0.key < $1.key } }
}
