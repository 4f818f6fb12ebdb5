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

/// Text with `{fields}` in it. What fills them is never read for more of them.
struct Sentence: Sendable {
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

    func filled(from row: JSON, notations: [String: Notation] = [:]) -> String {
        parts.map { text, field in
            guard let field, let value = field.find(in: row) else { return text }
            return text + (value.double.flatMap { notations[field.description]?.text(for: $0) } ?? value.displayText)
        }.joined()
    }
}
