import VitrineSupport

/// A regular expression as Grafana takes it: between slashes it is found anywhere, and otherwise it has to match whole.
struct Pattern {
    static let any = ".*"
    private static let mostWildcards = 5

    let text: String
    let isGlobal: Bool

    init(_ written: String) throws(Refusal) {
        if written.first == "/", let end = written.dropFirst().lastIndex(of: "/"),
            case let flags = written[end...].dropFirst(), flags.allSatisfy("gimsuy".contains)
        {
            (text, isGlobal) = ((flags.contains("i") ? "(?i)" : "") + written[..<end].dropFirst(), flags.contains("g"))
        } else {
            (text, isGlobal) = ("^\(written)$", false)
        }
        guard !mayRunAway else { throw Refusal("the pattern \(Suggestion.quoted(written)) could take too long") }
    }

    /// Matches just these.
    static func matching(_ names: [String]) -> String {
        "^(?:\(names.map(\.escapedForPattern).joined(separator: "|")))$"
    }

    /// Whether it repeats a group that has a repetition or a choice in it, as `(a+)+` does, or has many wildcards. One
    /// dashboard could stall the whole wall with that.
    private var mayRunAway: Bool {
        var (areAmbiguous, closedOne, isEscaped, isInClass, wildcards) = ([false], false, false, false, 0)
        var previous: Character = " "
        for character in text {
            defer { previous = character }
            let followsAmbiguous = closedOne
            closedOne = false
            switch character {
            case _ where isEscaped: isEscaped = false
            case "\\": isEscaped = true
            case _ where isInClass: isInClass = character != "]"
            case "[": isInClass = true
            case "(": areAmbiguous.append(false)
            case ")" where areAmbiguous.count > 1:
                closedOne = areAmbiguous.removeLast()
                if closedOne { areAmbiguous[areAmbiguous.count - 1] = true }
            case "*", "+", "{":
                if followsAmbiguous { return true }
                if previous == "." { wildcards += 1 }
                fallthrough
            case "|": areAmbiguous[areAmbiguous.count - 1] = true
            case "?" where previous != "(": areAmbiguous[areAmbiguous.count - 1] = true
            default: break
            }
            if character == "|" && !isInClass && areAmbiguous.count == 1 { wildcards = 0 }
            if wildcards > Self.mostWildcards { return true }
        }
        return false
    }
}
