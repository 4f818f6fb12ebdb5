/// Keeps a large optional value on the heap, so that copying what holds it counts one reference, not dozens.
@propertyWrapper
package enum Boxed<Value> {
    case empty
    indirect case full(Value)

    package init(wrappedValue: Value?) { self = wrappedValue.map(Boxed.full) ?? .empty }

    package var wrappedValue: Value? {
        get { if case .full(let value) = self { value } else { nil } }
        set { self = Boxed(wrappedValue: newValue) }
    }
}
