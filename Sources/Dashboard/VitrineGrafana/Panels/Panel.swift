import VitrineConfig
import VitrineJSON
import VitrineSupport

/// A panel on its way to being a widget, with what has been left out of it so far.
final class Panel {
    let part: Part
    let scope: Scope
    private(set) var unsupported: [String] = []
    /// Whether all its queries are for one moment.
    var isInstant = false
    /// Whether any of them gives a table.
    var hasTables = false
    /// Whether a transformation has made rows of its series.
    var hasRows = false
    /// How many are not hidden.
    var queryCount = 0
    /// Its `transform`.
    var steps: [DraftKeys] = []

    init(_ part: Part, scope: Scope) { (self.part, self.scope) = (part, scope) }

    var defaults: Part { part.fieldConfig.defaults }

    /// `phrase` follows "Not carried over:".
    func omit(_ phrase: String) {
        if !unsupported.contains(phrase) { unsupported.append(phrase) }
    }

    /// Reports that part in those words, if it says anything.
    func omit(_ part: Part, as phrase: @autoclosure () -> String) {
        if part.isSet { omit(phrase()) }
        part.dismiss()
    }

    /// What cannot be made is reported, and the panel goes on without it.
    func attempt<Value>(_ what: String, _ make: () throws -> Value?) -> Value? {
        do {
            return try make()
        } catch {
            omit("\(what): \(error)")
            return nil
        }
    }

    func omitUnread(in part: Part, of what: String? = nil, passingOver isHarmless: (String) -> Bool = { _ in false }) {
        for (path, value) in part.unread(passingOver: isHarmless).prefix(Part.mostMembers) {
            omit(
                [what, path.isEmpty ? nil : path.cut(to: 80)].compactMap(\.self).joined(separator: " ") + ": "
                    + value.text.cut(to: 60))
        }
        part.dismiss()
    }
}
