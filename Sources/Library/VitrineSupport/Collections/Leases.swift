/// A hold on something shared, which ends when the last who has it lets go.
public final class Lease<Value> {
    /// What is shared.
    public let value: Value
    private let release: () -> Void

    package init(_ value: Value, release: @escaping () -> Void = {}) { (self.value, self.release) = (value, release) }

    deinit { release() }
}

/// Shares one value among all who ask for the same key, for as long as any of them holds it.
package final class Leases<Key: Hashable, Value> {
    private struct Entry {
        weak var lease: Lease<Value>?
    }

    private var entries: [Key: Entry] = [:]

    package init() {}

    package var count: Int { entries.count }
    package var values: [Value] { entries.values.compactMap(\.lease?.value) }

    package subscript(key: Key) -> Lease<Value>? { entries[key]?.lease }

    /// The lease that is out for `key`, or else one on what `make` gives, which `end` gets once nobody holds it.
    package func lease(_ key: Key, make: () -> Value, end: @escaping (Value) -> Void = { _ in }) -> Lease<Value> {
        if let lease = self[key] { return lease }
        let value = make()
        let lease = Lease(value) { [weak self] in
            self?.entries[key] = nil
            end(value)
        }
        entries[key] = Entry(lease: lease)
        return lease
    }
}
