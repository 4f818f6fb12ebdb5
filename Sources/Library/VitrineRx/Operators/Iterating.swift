extension ObservableType {
    /// Sends `elements` and completes.
    public static func of(_ elements: Element...) -> Observable<Element> { from(elements) }

    /// Sends the elements of `array` and completes.
    public static func from(_ array: [Element]) -> Observable<Element> { iterating(array, on: nil) }

    /// Sends the elements of `sequence`, which may be endless, and completes.
    public static func from(_ sequence: some Sequence<Element>) -> Observable<Element> { iterating(sequence, on: nil) }

    /// Sends the value of `optional`, if it has one, and completes.
    public static func from(optional: Element?) -> Observable<Element> { optional.map(just) ?? empty() }

    /// Sends `element` and completes, each in a turn of `scheduler`.
    @_disfavoredOverload
    public static func just(_ element: Element, scheduler: SchedulerType) -> Observable<Element> {
        from([element], scheduler: scheduler)
    }

    /// Sends `elements` and completes, each in a turn of `scheduler`.
    @_disfavoredOverload
    public static func of(_ elements: Element..., scheduler: SchedulerType) -> Observable<Element> {
        from(elements, scheduler: scheduler)
    }

    /// Sends the elements of `sequence` and completes, each in a turn of `scheduler`.
    public static func from(_ sequence: some Sequence<Element>, scheduler: SchedulerType) -> Observable<Element> {
        iterating(sequence, on: scheduler)
    }

    /// Sends the value of `optional`, if it has one, and completes, each in a turn of `scheduler`.
    public static func from(optional: Element?, scheduler: SchedulerType) -> Observable<Element> {
        from(optional.map { [$0] } ?? [], scheduler: scheduler)
    }

    /// Sends `element` without end.
    public static func repeatElement(_ element: Element, scheduler: SchedulerType? = nil) -> Observable<Element> {
        stepping(on: scheduler) { { element } }
    }

    /// Sends `initialState`, and then what `iterate` makes of each state, for as long as `condition` holds.
    public static func generate(
        initialState: Element, condition: @escaping (Element) throws -> Bool, scheduler: SchedulerType? = nil,
        iterate: @escaping (Element) throws -> Element
    ) -> Observable<Element> {
        stepping(on: scheduler) {
            var last: Element?
            return {
                let state = try last.map(iterate) ?? initialState
                last = .some(state)
                return try condition(state) ? .some(state) : .none
            }
        }
    }

    private static func iterating(_ sequence: some Sequence<Element>, on scheduler: SchedulerType?)
        -> Observable<Element>
    {
        stepping(on: scheduler) {
            var iterator = sequence.makeIterator()
            return { iterator.next() }
        }
    }

    /// Sends an element in each turn of `scheduler`, or else of the subscription's trampoline, until there is none.
    private static func stepping(on scheduler: SchedulerType?, _ begin: @escaping () -> () throws -> Element?)
        -> Observable<Element>
    {
        .producer { sink in
            let (next, turn) = (begin(), SerialDisposable())
            func awaitTurn() {
                guard let scheduler else { return sink.trampoline.enqueue(step) }
                turn.disposable = scheduler.schedule(after: .zero, step)
            }
            func step() {
                guard !sink.hasEnded else { return }
                sink.attempt {
                    guard let element = try next() else { return sink.end() }
                    sink.send(element)
                    awaitTurn()
                }
            }
            awaitTurn()
            return turn
        }
    }
}

extension ObservableType where Element: FixedWidthInteger {
    /// Sends `count` consecutive integers from `start` and completes.
    public static func range(start: Element, count: Element) -> Observable<Element> { from(integers(start, count)) }

    /// Sends `count` consecutive integers from `start` and completes, each in a turn of `scheduler`.
    @_disfavoredOverload
    public static func range(start: Element, count: Element, scheduler: SchedulerType) -> Observable<Element> {
        from(integers(start, count), scheduler: scheduler)
    }

    private static func integers(_ start: Element, _ count: Element) -> some Sequence<Element> {
        (0..<max(count, 0)).lazy.map { start &+ $0 }
    }
}
