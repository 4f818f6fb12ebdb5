import VitrineJSON
import VitrineRx

/// The way from a view to one of its view model's Inputs.
struct Control {
    /// Returns whether that Input comes from views.
    let connect: (Bindings) -> Bool
    /// Checks a posted value and returns its delivery, so that a wrong value changes nothing.
    let prepare: (JSON, Bindings) throws -> () -> Void

    init<Input, Value>(_ input: KeyPath<Input, Signal<Value>>, read: @escaping (JSON, Bindings) throws -> Value) {
        connect = { $0.subject(of: input) != nil }
        prepare = { json, bindings in
            let value = try read(json, bindings)
            return { bindings.subject(of: input)?.onNext(value) }
        }
    }
}

/// Why a person could not have sent an Input.
struct Refusal: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}
