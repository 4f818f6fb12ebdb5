/// The `rx` of `base`. Extend it to give a type observables and binders of its own.
///
///     extension Reactive where Base: Recogniser { var faces: Observable<Face> { … } }
@dynamicMemberLookup
public struct Reactive<Base> {
    /// The value whose `rx` this is.
    public let base: Base

    /// The `rx` of `base`.
    public init(_ base: Base) { self.base = base }

    /// A binder for any property that can be set.
    public subscript<Property>(dynamicMember keyPath: ReferenceWritableKeyPath<Base, Property>) -> Binder<Property>
    where Base: AnyObject {
        Binder(base) { $0[keyPath: keyPath] = $1 }
    }
}

/// A type that has an `rx`.
public protocol ReactiveCompatible {}

extension ReactiveCompatible {
    /// The type's reactive extensions.
    public static var rx: Reactive<Self>.Type { Reactive<Self>.self }

    /// Its reactive extensions. The setter is there so that theirs can be called.
    public var rx: Reactive<Self> {
        get { Reactive(self) }
        set {}
    }
}

/// An object that keeps a bag, which is also its `rx.disposeBag`.
public protocol HasDisposeBag: AnyObject, ReactiveCompatible {
    /// Holds the subscriptions that should end with the object.
    var disposeBag: DisposeBag { get }
}

extension Reactive where Base: HasDisposeBag {
    /// The object's bag.
    public var disposeBag: DisposeBag { base.disposeBag }
}

extension Reactive {
    /// Without Objective-C, nothing can be attached to an object, nor learn when it is released.
    @available(*, unavailable, message: "conform to HasDisposeBag, and add `let disposeBag = DisposeBag()`")
    public var disposeBag: DisposeBag { DisposeBag() }
}
