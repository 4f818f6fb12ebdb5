/// Helps someone who has mistyped a name.
package enum Suggestion {
    private static let listLimit = 24

    /// The candidate that `name` was probably meant to be, if any is close enough.
    package static func nearest(to name: String, among candidates: [String]) -> String? {
        let typed = folded(name)
        let tolerance = max(1, (typed.count + 1) / 3)
        let scored = candidates.compactMap { candidate -> (name: String, edits: Int)? in
            let known = folded(candidate)
            if abs(known.count - typed.count) <= tolerance {
                let edits = distance(typed, known)
                if edits <= tolerance, edits < max(typed.count, known.count) { return (candidate, edits) }
            }
            return typed.count >= 4 && known.starts(with: typed) ? (candidate, tolerance + 1) : nil
        }
        return scored.min { $0.edits < $1.edits }?.name
    }

    /// The end of a message: `did you mean "title"?`, or else `the keys are a, b, c`.
    package static func advice(for name: String, among candidates: [String], called plural: String) -> String {
        if let nearest = nearest(to: name, among: candidates) { return "did you mean \(quoted(nearest))?" }
        return candidates.isEmpty ? "there are no \(plural)" : "the \(plural) are \(list(candidates))"
    }

    /// Names separated by commas, cut short if there are very many.
    package static func list(_ names: [String]) -> String {
        let more = names.count > listLimit ? " and \(names.count - listLimit) more" : ""
        return names.prefix(listLimit).map(excerpt).joined(separator: ", ") + more
    }

    /// Someone's text in quotes, short and on one line, fit for a message.
    package static func quoted(_ text: String) -> String { "\"\(excerpt(text))\"" }

    private static func excerpt(_ text: String) -> String {
        let start = text.unicodeScalars.prefix(80)
        let visible = start.map { scalar in
            let isHidden = [.control, .format, .lineSeparator].contains(scalar.properties.generalCategory)
            return isHidden || scalar == "\u{A0}" ? scalar.escaped(asASCII: true) : String(scalar)
        }
        return visible.joined() + (start.endIndex < text.endIndex ? "…" : "")
    }

    /// Case and separators aside, so that `staleAfter` and `stale_after` both find `stale-after`.
    private static func folded(_ name: String) -> [Character] {
        Array(name.prefix(80).lowercased().filter { !"-_ ".contains($0) })
    }

    /// How many insertions, deletions, replacements and swaps of neighbours turn one into the other.
    private static func distance(_ from: [Character], _ to: [Character]) -> Int {
        var older: [Int] = []
        var previous = Array(0...to.count)
        for (row, letter) in from.enumerated() {
            var current = [row + 1]
            for (column, other) in to.enumerated() {
                var best = min(
                    previous[column] + (letter == other ? 0 : 1), previous[column + 1] + 1, current[column] + 1)
                if row > 0, column > 0, letter == to[column - 1], from[row - 1] == other {
                    best = min(best, older[column - 1] + 1)
                }
                current.append(best)
            }
            (older, previous) = (previous, current)
        }
        return previous[to.count]
    }
}
