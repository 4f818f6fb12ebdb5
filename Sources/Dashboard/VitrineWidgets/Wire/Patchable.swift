import VitrineFlow
import VitrineJSON

/// An object of which little changes at a time, so that only those members are sent.
struct Patchable: Packable {
    let event = "patch"
    let whole = JSON?.none
    private let value: JSON

    init(_ value: JSON) { self.value = value }

    /// Pairs of a path and its new value.
    func change(from old: Patchable) -> JSON? { .array(Self.changes(from: old.value, to: value, at: [])) }

    private static func changes(from old: JSON, to new: JSON, at path: [JSON]) -> [JSON] {
        guard let before = old.object, let after = new.object, before.keys == after.keys else {
            return old == new ? [] : [[.array(path), new]]
        }
        return zip(before.values, after).flatMap { changes(from: $0, to: $1.value, at: path + [.string($1.key)]) }
    }
}
