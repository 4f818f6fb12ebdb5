import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSupport

struct LookupViewModel: ViewModel {
    struct Input {
        let find: Signal<String>
    }

    struct Output {
        /// Nil until there are rows to count.
        let countInfo: Driver<String?>
        let found: Driver<String>
    }

    let lookup: LookupWidget
    /// Nil while loading, or after a failure.
    let entries: Observable<LookupContent?>

    func transform(input: Input) -> Output {
        let rows = entries.asDriver(onErrorJustReturn: nil)
        let query = input.find.map(\.stripped).asDriver(onErrorDriveWith: .empty()).startWith("")
        return Output(
            countInfo: rows.map { $0.map { countInfo(for: $0.count) } },
            found: Driver.combineLatest(rows, query, resultSelector: answer))
    }

    private func countInfo(for count: Int) -> String {
        (count == 1 ? lookup.countOfOne : lookup.count).filled(from: ["count": .integer(count)])
    }

    /// Without rows it cannot say that something is missing.
    private func answer(among rows: LookupContent?, to query: String) -> String {
        guard let rows, !query.isEmpty else { return lookup.blank }
        return rows.answers[LookupContent.folded(query)] ?? lookup.missing
    }
}
