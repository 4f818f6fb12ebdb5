import VitrineFormats
import VitrineJSON
import VitrineSupport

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
        filled { field in
            field.find(in: row).map { value in
                value.double.flatMap { notations[field.description]?.text(for: $0) } ?? value.displayText
            }
        }
    }

    func filled(_ text: (FieldPath) -> String?) -> String {
        parts.map { $0.text + ($0.field.flatMap(text) ?? "") }.joined()
    }
}
