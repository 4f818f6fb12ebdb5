import VitrineJSON
import VitrineSupport

/// A part of a dashboard's JSON that remembers what has been read of it, so that the rest can be reported.
///
/// A value is read only by asking for the kind that it is. So one of a surprising kind is reported too.
@dynamicMemberLookup
final class Part {
    static let mostMembers = 500

    let json: JSON
    /// Such as `panels[3].options`.
    var place: String { locate() }
    private let locate: () -> String
    private var isRead = false
    private var children: [String: Part] = [:]

    init(_ json: JSON, at place: @escaping () -> String = { "" }) { (self.json, locate) = (json, place) }

    subscript(dynamicMember key: String) -> Part { self[key] }

    subscript(key: String) -> Part {
        // Most of what is asked for is not there, and then has nothing to remember.
        guard json[key] != .none else { return Part(.null) }
        return child(key, json[key] ?? .null) { [locate] in
            [locate(), key].filter { !$0.isEmpty }.joined(separator: ".")
        }
    }

    /// Whether it says anything. Grafana saves many a key with nothing in it.
    var isSet: Bool { !json.isBlank }

    private(set) lazy var items = (json.array ?? []).enumerated().map { [locate] index, item in
        Part(item) { "\(locate())[\(index)]" }
    }

    /// More than any dashboard needs stay unread.
    var members: [(key: String, value: Part)] {
        (json.object?.keys ?? []).prefix(Self.mostMembers).map { ($0, self[$0]) }
    }

    /// Nil if it is empty. A number is text too.
    var string: String? { read(json.string ?? json.double.map { _ in json.text }).flatMap { $0.isEmpty ? nil : $0 } }

    /// Old dashboards have numbers as text.
    var number: Double? { read(json.double ?? json.string?.stripped.plainNumber) }

    var integer: Int? { number.map { Int(min(max($0, -1e9), 1e9)) } }

    var bool: Bool? { read(json.bool ?? json.string.flatMap { Bool($0) }) }

    var isTrue: Bool { bool == true }

    var strings: [String] { json.array == nil ? [string].compactMap(\.self) : items.compactMap(\.string) }

    /// What that word stands for. Any other stays unread.
    func choice<Value>(_ choices: [String: Value]) -> Value? { read(json.string.flatMap { choices[$0] }) }

    /// Reads it only if it is one of these.
    func accept(_ values: JSON...) {
        if values.contains(json) { isRead = true }
    }

    /// For what has no effect as the panel is set up, or has been reported in other words.
    func dismiss() { isRead = true }

    /// The values within it that say something and have not been read, with their paths from here.
    func unread(at path: String = "", passingOver isHarmless: (String) -> Bool) -> [(path: String, value: JSON)] {
        guard !isRead, isSet, !isHarmless(path) else { return [] }
        if json.array != nil { return items.flatMap { $0.unread(at: path, passingOver: isHarmless) } }
        guard json.object != nil else { return [(path, json)] }
        return (json.object?.keys ?? []).flatMap {
            self[$0].unread(at: path.isEmpty ? $0 : "\(path).\($0)", passingOver: isHarmless)
        }
    }

    private func child(_ key: String, _ json: @autoclosure () -> JSON, at place: @escaping () -> String) -> Part {
        if let known = children[key] { return known }
        let child = Part(json(), at: place)
        children[key] = child
        return child
    }

    private func read<Value>(_ value: Value?) -> Value? {
        if value != nil { isRead = true }
        return value
    }
}

extension JSON {
    fileprivate var isBlank: Bool {
        isNull || bool == false || string?.isEmpty ?? array?.isEmpty ?? object?.isEmpty ?? false
    }
}
