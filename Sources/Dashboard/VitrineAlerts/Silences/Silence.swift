import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineSupport

/// Holds back the notifiers and takeovers of some widgets until a time. It is stored as it is.
package struct Silence: Codable, Equatable {
    private static let keys = ["widgets", "rows", "for", "reason", "author"]
    private static let longest = Duration.seconds(366 * 86_400)

    package let id: String
    /// Ids, in which `*` stands for anything.
    package let widgets: [String]
    /// The only rows of those widgets that it covers. Nil for all.
    let rows: [String]?
    let reason: String?
    let author: String
    let created: Timestamp
    let until: Timestamp

    /// Reads a request for one, which `person` has made.
    package init(_ order: JSON, by person: String, now: Timestamp) throws(HTTPError) {
        guard let given = order.object else {
            throw HTTPError(400, #"A silence is an object such as {"widgets": ["errors"], "for": "2h"}."#)
        }
        // A misspelt "rows" would silence more than was meant.
        if let stray = given.keys.first(where: { !Self.keys.contains($0) }) {
            let advice = Suggestion.advice(for: stray, among: Self.keys, called: "keys")
            throw HTTPError(400, "Unknown key \(Suggestion.quoted(stray)); \(advice)")
        }
        guard let widgets = try Self.texts("widgets", in: order, longest: 400), widgets.allSatisfy(Self.isPattern)
        else { throw HTTPError(400, #"widgets must list ids, in which * stands for anything, such as ["db-*"]."#) }
        guard let length = order["for"]?.string.flatMap(Duration.init(written:)), length > .zero, length <= Self.longest
        else { throw HTTPError(400, #"for must be a length of time such as "30m" or "2h", of at most a year."#) }
        (id, self.widgets, created, until) = (randomToken(bytes: 6), widgets, now, now + length.milliseconds)
        rows = try Self.texts("rows", in: order, longest: 2 * String.longestLabel)
        reason = try Self.text("reason", in: order, longest: 500)
        author = try Self.text("author", in: order, longest: 100) ?? person
    }

    package var json: JSON {
        [
            "id": .string(id), "widgets": .array(widgets.map(JSON.string)),
            "rows": rows.map { .array($0.map(JSON.string)) } ?? nil, "reason": JSON(reason), "author": .string(author),
            "created": .integer(created), "until": .integer(until),
        ]
    }

    /// What to tell whoever has set one, from the API's reply.
    package static func receipt(for reply: JSON) -> String {
        let covered = reply["covers"]?.array?.compactMap(\.string) ?? []
        guard !covered.isEmpty else { return "The silence is set, but no widget with alerts has such an id." }
        let rows = reply["rows"]?.array.map { Suggestion.list($0.compactMap(\.string)) + " of " }
        return "Silenced \(rows ?? "")\(Suggestion.list(covered))."
    }

    /// The copy of a repeat has a `~` and a value behind its id.
    static func isPattern(_ text: String) -> Bool {
        String(text.prefix { $0 != "~" }).replacing("*", with: "x").isIdentifier
    }

    private static func texts(_ key: String, in order: JSON, longest: Int) throws(HTTPError) -> [String]? {
        guard let value = order[key], !value.isNull else { return nil }
        let items = value.array ?? [value]
        let texts = items.compactMap(\.string).filter { $0.utf8.count <= longest }
        guard texts.count == items.count, (1...100).contains(texts.count) else {
            throw HTTPError(400, "\(key) must be a list of 1 to 100 names, each of at most \(longest) bytes.")
        }
        return texts
    }

    private static func text(_ key: String, in order: JSON, longest: Int) throws(HTTPError) -> String? {
        guard let value = order[key], !value.isNull else { return nil }
        guard let text = value.string?.stripped, text.unicodeScalars.count <= longest else {
            throw HTTPError(400, "\(key) must be text of at most \(longest) characters.")
        }
        return text.isEmpty ? nil : text
    }
}
