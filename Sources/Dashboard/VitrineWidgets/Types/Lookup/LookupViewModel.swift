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
    let rows: Observable<[JSON]?>

    func transform(input: Input) -> Output {
        let rows = rows.asDriver(onErrorJustReturn: nil)
        let query = input.find.map(\.stripped).asDriver(onErrorDriveWith: .empty()).startWith("")
        return Output(
            countInfo: rows.map { $0.map { countInfo(for: $0.count) } },
            found: Driver.combineLatest(rows, query, resultSelector: answer))
    }

    private func countInfo(for count: Int) -> String {
        (count == 1 ? lookup.countOfOne : lookup.count).filled(from: ["count": .integer(count)])
    }

    /// Without rows it cannot say that something is missing.
    private func answer(among rows: [JSON]?, to query: String) -> String {
        guard let rows, !query.isEmpty else { return lookup.blank }
        let wanted = query.lowercased()
        let match = rows.first { lookup.key.find(in: $0)?.displayText.stripped.lowercased() == wanted }
        guard let match else { return lookup.missing }
        return lookup.found?.filled(from: match) ?? (match.first(of: "name", "title", "label") ?? match).displayText
    }
}

/// Text with `{fields}` in it. What fills them is never read for more of them.
struct Sentence {
    private let parts: [(text: String, field: FieldPath?)]

    init(_ template: String) {
        var parts: [(String, FieldPath?)] = []
        var rest = template[...]
        while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
            parts.append((String(rest[..<open]), FieldPath(rest[open..<close].dropFirst().stripped)))
            rest = rest[close...].dropFirst()
        }
        self.parts = parts + [(String(rest), nil)]
    }

    var fields: [FieldPath] { parts.compactMap(\.field) }

    func filled(from row: JSON) -> String {
        parts.map { text, field in text + (field?.find(in: row)?.displayText ?? "") }.joined()
    }
}
