import VitrineRx

extension Single {
    /// The success or the failure as an element, so that one failure does not end a screen's Input.
    var outcome: Observable<Result<Element, any Error>> {
        asObservable().map(Result.success).catch { .just(.failure($0)) }
    }
}

extension Result {
    var value: Success? { try? get() }

    /// What to tell the person who asked, if it failed.
    var complaint: String? {
        if case .failure(let error) = self { "\(error)" } else { nil }
    }
}
