/// A complaint of libyaml's, which speaks of tokens and mappings, turned into advice.
///
/// No message quotes the line, which may hold a secret.
struct YAMLSyntaxFault {
    let problem: String
    let position: ConfigPosition
    /// What was being read, and where that began.
    let context: String
    let contextPosition: ConfigPosition

    func explained(in text: String) -> ConfigProblem {
        if let fault = Self.pasteFault(in: text) { return fault }
        if context.contains("quoted scalar"), !problem.contains("escape"), !problem.contains("hex") {
            return ConfigProblem(position: contextPosition, message: "this quote is never closed")
        }
        if problem.contains("expected ':'") {
            return ConfigProblem(
                position: contextPosition, message: "expected \"key: value\", with a space after the colon")
        }
        let lines = text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return ConfigProblem(position: position, message: advice(for: lines.dropFirst(position.line - 1).first ?? ""))
    }

    /// What copying from a web page or a chat brings along. libyaml notices it only lines later.
    private static func pasteFault(in text: String) -> ConfigProblem? {
        for (index, line) in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).enumerated() {
            let position = ConfigPosition(line: index + 1, column: 1)
            if line.hasPrefix("```") {
                return ConfigProblem(position: position, message: "remove the ``` lines around the YAML")
            }
            if line.prefix(while: \.isWhitespace).contains("\u{A0}")
                || line.drop(while: { $0 != ":" }).hasPrefix(":\u{A0}")
            {
                return ConfigProblem(
                    position: position, message: "replace the no-break spaces in this line with ordinary ones")
            }
        }
        return nil
    }

    private func advice(for line: Substring) -> String {
        let character = line.unicodeScalars.dropFirst(position.column - 1).first
        let indentation = line.prefix(while: \.isWhitespace)
        if character == "\t" || indentation.contains("\t") {
            return "YAML does not allow a tab here; indent with spaces"
        }
        if problem.contains("control characters") { return "remove the invisible control character here" }
        if problem.contains("escape") || problem.contains("hex") {
            return "inside double quotes a backslash starts an escape; use single quotes, or write \\\\"
        }
        if context.contains("block scalar") {
            return "a value that starts with > or | needs quotes, as in \"> 80\""
        }
        if problem.contains("cannot start any token") || context.contains("alias") || context.contains("anchor")
            || context.contains("tag")
        {
            return "a value that starts with one of % @ ` * & ! needs quotes, as in \"%\""
        }
        if problem.contains("mapping values are not allowed") {
            return "unexpected colon; put quotes around text that contains \": \", "
                + "or check this line's indentation and the colon in the line above"
        }
        if context.contains("flow") {
            if line.contains("${"), character == "{" { return "inside { } or [ ], put quotes around \"${NAME}\"" }
            return "invalid YAML: \(problem); check the brackets that open at line \(contextPosition.line), "
                + "and put quotes around text that contains any of , : ? [ ] { }"
        }
        if context.contains("block") {
            return indentation.count + 1 == position.column
                ? "this line's indentation does not fit the block that starts at line \(contextPosition.line)"
                : "unexpected text after a value; put quotes around the whole value"
        }
        return "invalid YAML: \(problem)"
    }
}
