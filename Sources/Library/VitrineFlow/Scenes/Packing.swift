import VitrineJSON
import VitrineRx

/// One value of an Output, in the shorter form that a compact reader gets.
package protocol Packable {
    /// The event that carries it.
    var event: String { get }
    /// Nil where the plain value has to do.
    var whole: JSON? { get }
    /// What turns `old` into this. Nil where the whole has to be sent.
    func change(from old: Self) -> JSON?
}

/// The last two values of an Output that has a shorter form. Nothing is packed until a reader asks.
package final class Packing {
    package private(set) var latest: (any Packable)?
    /// The version at which the value before it came, if there was one.
    package private(set) var since: Int?
    /// The wire forms, kept by the first reader of a shared scene for all the others.
    package var encoded: (whole: [UInt8]?, change: [UInt8]?)
    private var previous: (any Packable)?
    private let wrap: (JSON) -> any Packable

    fileprivate init(wrap: @escaping (JSON) -> any Packable) { self.wrap = wrap }

    package var change: JSON? {
        func change<Value: Packable>(to new: Value) -> JSON? { (previous as? Value).flatMap(new.change) }
        return latest.flatMap { change(to: $0) }
    }

    func update(to value: JSON, replacing version: Int) {
        (previous, latest, since, encoded) = (latest, wrap(value), latest == nil ? nil : version, (nil, nil))
    }
}

extension Scene {
    /// Binds state that compact readers get in a shorter form.
    package func output(
        _ name: String, _ state: Driver<some Encodable>, isSeries: Bool = false,
        packedAs wrap: @escaping (JSON) -> any Packable
    ) {
        bind(state, to: addOutput(name, isSeries: isSeries, packing: Packing(wrap: wrap)))
    }
}
