import VitrineConfig
import VitrineSupport

extension Escaping {
    /// A part of a string, a pattern after `=~` and `!~`, or else a bare name, number or duration.
    static let promQL = Escaping(catchesSlips: true) { value, before throws(ConfigFault) in
        switch PromQLPlace(after: before) {
        case .comment: return ""
        case .code: return try value.format == .raw && value.isFixed ? value.pattern ?? value.joined : value.bare()
        case .string(let quote, let operation):
            if let format = value.format { return try quoted(value.written(as: format), in: quote) }
            let isPattern = ["=~", "!~"].contains(operation) || value.values.count != 1 && !operation.hasSuffix("=")
            guard isPattern || value.values.count == 1 else {
                throw ConfigFault("has \(value.values.count) values, so match it with =~ rather than =")
            }
            return try quoted(isPattern ? value.pattern ?? value.alternatives : value.joined, in: quote)
        }
    }

    private static func quoted(_ text: String, in quote: Unicode.Scalar) throws(ConfigFault) -> String {
        guard quote == "`" else {
            // The source itself replaces `$__interval` and its kin, and must not find one in a value.
            let marks = "\\\n\r\(quote)" + (text.containsBytes(of: "$__") ? "$" : "")
            return text.escaping(marks) { ["\n": "\\n", "\r": "\\r", "$": "\\x24"][$0] ?? "\\\($0)" }
        }
        guard !text.containsBytes(of: "`"), !text.containsBytes(of: "$__") else {
            throw ConfigFault("cannot stand between backticks with this value; use double quotes")
        }
        return text
    }
}

/// Where the end of a query's beginning lies.
private enum PromQLPlace {
    case code, comment
    /// `operation` is the last two signs before its opening quote.
    case string(quote: Unicode.Scalar, operation: String)

    init(after text: String) {
        var (place, isEscaped) = (Self.code, false)
        var signs: (Unicode.Scalar, Unicode.Scalar) = (" ", " ")
        for scalar in text.unicodeScalars {
            switch place {
            case .comment: if scalar == "\n" { place = .code }
            case .string(let quote, _):
                if scalar == quote, !isEscaped { (place, signs) = (.code, (" ", " ")) }
                isEscaped = !isEscaped && scalar == "\\" && quote != "`"
            case .code where scalar == "#": place = .comment
            case .code where scalar == "\"" || scalar == "'" || scalar == "`":
                place = .string(quote: scalar, operation: String(signs.0) + String(signs.1))
            case .code: if scalar > " " { signs = (signs.1, scalar) }
            }
        }
        self = place
    }
}

extension VariableValue {
    fileprivate func written(as format: Format) -> String {
        switch format {
        case .raw: pattern ?? joined
        case .pipe: pattern ?? values.joined(separator: "|")
        case .regex: pattern ?? alternatives
        case .text: isAll || values.count == 1 ? text : values.joined(separator: " + ")
        }
    }

    /// Several make a list, as `by ($labels)` takes.
    fileprivate func bare() throws(ConfigFault) -> String {
        // The letters are checked even for a number, since `Double` stops reading at a NUL and takes `nan(…)`.
        let isWord = { (text: String) in
            !text.isEmpty && PercentCoding.encode(text, keeping: ":+") == text
                && (Double(text) != nil || !text.contains(where: "+-".contains))
        }
        if let wrong = values.first(where: { !isWord($0) }) {
            throw ConfigFault("is \(Suggestion.quoted(wrong)), which is no name, number or duration; put it in quotes")
        }
        return joined
    }
}
