extension ObservableType {
    /// Prints each event, and the beginning and end of each subscription.
    public func debug(
        _ identifier: String? = nil, trimOutput: Bool = false, file: String = #fileID, line: UInt = #line,
        function: String = #function
    ) -> Observable<Element> {
        printing(identifier, trimOutput: trimOutput, file: file, line: line, function: function)
    }
}

extension PrimitiveSequenceType {
    /// Prints each event, and the beginning and end of each subscription.
    public func debug(
        _ identifier: String? = nil, trimOutput: Bool = false, file: String = #fileID, line: UInt = #line,
        function: String = #function
    ) -> Self {
        Self(raw: printing(identifier, trimOutput: trimOutput, file: file, line: line, function: function))
    }
}

extension InfallibleType {
    /// Prints each event, and the beginning and end of each subscription.
    public func debug(
        _ identifier: String? = nil, trimOutput: Bool = false, file: String = #fileID, line: UInt = #line,
        function: String = #function
    ) -> Infallible<Element> {
        Infallible(printing(identifier, trimOutput: trimOutput, file: file, line: line, function: function))
    }
}

extension SharedSequenceConvertibleType {
    /// Prints each event, and the beginning and end of each subscription.
    public func debug(
        _ identifier: String? = nil, trimOutput: Bool = false, file: String = #fileID, line: UInt = #line,
        function: String = #function
    ) -> SharedSequence<SharingStrategy, Element> {
        .init(printing(identifier, trimOutput: trimOutput, file: file, line: line, function: function))
    }
}

extension ObservableConvertibleType {
    fileprivate func printing(_ identifier: String?, trimOutput: Bool, file: String, line: UInt, function: String)
        -> Observable<Element>
    {
        let name = identifier ?? "\(file.split(separator: "/").last ?? ""):\(line) (\(function))"
        func log(_ text: String) { print("\(name) -> \(text)") }
        func log(_ event: Event<Element>) {
            let text = event.debugDescription
            log("Event " + (trimOutput && text.count > 40 ? "\(text.prefix(20))...\(text.suffix(20))" : text))
        }
        return asObservable().do(
            onNext: { log(.next($0)) }, onError: { log(.error($0)) }, onCompleted: { log(.completed) },
            onSubscribe: { log("subscribed") }, onDispose: { log("isDisposed") })
    }
}
