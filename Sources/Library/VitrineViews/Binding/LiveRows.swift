import VitrineJSON
import VitrineRx

/// The rows of a list or a table, as they were declared.
struct RowSource {
    let path: OutputPath
    /// Nil until the Output has a value.
    let rows: (Bindings) -> [(id: AnyHashable, nodes: () -> [Node])]?

    init<Output, Item>(
        _ items: KeyPath<Output, Driver<[Item]>>, id: KeyPath<Item, some Hashable>, row: @escaping (Item) -> [Node]
    ) {
        path = OutputPath(items)
        rows = { $0.latest(items)?.map { item in (item[keyPath: id], { row(item) }) } }
    }
}

/// Parts each row into its layout, which rows share and which travels once, and its values.
final class LiveRows {
    /// Layouts that no row has are kept up to this number, since they tend to come back.
    private static let mostIdleLayouts = 16

    /// By number.
    let layouts = BehaviorRelay<JSON>(value: [:])
    /// Each is `[key, layout, value, …]`. Nil until the Output has a value.
    let rows = BehaviorRelay<[JSON]?>(value: nil)

    private let id: String
    private let source: RowSource
    private let bindings: Bindings
    private var numbers: [JSON: Int] = [:]
    private var lastNumber = 0
    private var keys = RowKeys()
    private var declared: [(key: String, nodes: () -> [Node])] = []
    private var followed: Set<AnyKeyPath> = []

    init(_ source: RowSource, id: String, bindings: Bindings) {
        (self.source, self.id, self.bindings) = (source, id, bindings)
        follow([source.path])
        publish()
    }

    func nodes(ofRow key: String) -> [Node]? { declared.first { $0.key == key }?.nodes() }

    /// The values that the page has been given for that row.
    func cells(ofRow key: String) -> JSON? {
        rows.value?.first { $0[0]?.string == key }?.array.map { .array(Array($0.dropFirst(2))) }
    }

    private func follow(_ paths: [OutputPath]) {
        bindings.follow(paths.filter { followed.insert($0.key).inserted }, publish)
    }

    private func publish() {
        var used: Set<Int> = []
        let before = lastNumber
        let items = source.rows(bindings)
        declared = zip(keys.keys(for: items?.map(\.id) ?? []), items ?? []).map { ($0, $1.nodes) }
        let written = declared.map { key, nodes -> JSON in
            var values: [JSON] = []
            let layout = JSON.array(nodes().map { write($0, within: id, values: &values) })
            let number = numbers[layout] ?? add(layout)
            used.insert(number)
            return .array([.string(key), .integer(number)] + values)
        }
        if lastNumber != before {
            if numbers.count > used.count + Self.mostIdleLayouts { numbers = numbers.filter { used.contains($1) } }
            layouts.accept(.object(JSONObject(numbers.sorted { $0.value < $1.value }.map { (String($1), $0) })))
        }
        rows.accept(items == nil ? nil : written)
    }

    private func add(_ layout: JSON) -> Int {
        lastNumber += 1
        numbers[layout] = lastNumber
        return lastNumber
    }

    private func write(_ declared: Node, within parent: String, values: inout [JSON]) -> JSON {
        let node = declared.checked(against: bindings, isInRow: true)
        let id = node.id(within: parent)
        var places = JSONObject()
        for (name, property) in node.sortedProperties {
            if !property.sources.isEmpty { follow(property.sources) }
            places[name] = ["cell": .integer(values.count)]
            values.append(property.read(bindings))
        }
        return node.json(id: id, values: places, children: node.children.map { write($0, within: id, values: &values) })
    }
}
