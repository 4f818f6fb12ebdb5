/// A value with its `${NAME}`, `${NAME:-default}` and `$$` replaced, and what may be a board's variables set apart.
struct Substitution {
    private static let nestingLimit = 8

    private(set) var template = Template()
    /// What came from the environment. It is never searched for further variables.
    private(set) var taken: [String] = []
    /// The variables that have neither a value nor a default.
    private(set) var unset: [String] = []

    private let environment: [String: String]
    private var rest: Substring.UnicodeScalarView

    init(of written: String, environment: [String: String]) throws(ConfigFault) {
        self.environment = environment
        rest = written[...].unicodeScalars
        try expand(depth: 0, isUsed: true)
    }

    /// For text without a dollar.
    init(plain text: String) {
        (environment, rest) = ([:], ""[...].unicodeScalars)
        if !text.isEmpty { template.append(text) }
    }

    /// Reads to the end or, inside a default, to its closing brace. A default that is not used is only skipped.
    private mutating func expand(depth: Int, isUsed: Bool) throws(ConfigFault) {
        var openBraces = 0
        while let character = rest.first, !(depth > 0 && openBraces == 0 && character == "}") {
            // Most text has nothing to replace, and a wall of imported boards has much of it.
            if depth == 0, character != "$" {
                let end = Substring(rest).utf8.firstIndex(of: UInt8(ascii: "$")) ?? rest.endIndex
                template.append(String(Substring(rest[..<end])))
                rest = rest[end...]
                continue
            }
            if skip("${") {
                try variable(depth: depth, isUsed: isUsed)
                continue
            }
            if let reference = skipReference() {
                if isUsed { template.pieces.append(reference) }
                continue
            }
            if !skip("$$") { rest.removeFirst() }
            openBraces += character == "{" ? 1 : character == "}" ? -1 : 0
            if isUsed { template.append(String(character)) }
        }
    }

    private mutating func variable(depth: Int, isUsed: Bool) throws(ConfigFault) {
        let malformed = ConfigFault("expected ${NAME} or ${NAME:-default}; write $$ for a dollar")
        let letters = rest.prefix(while: \.continuesVariableName)
        guard !letters.isEmpty, depth < Self.nestingLimit else { throw malformed }
        rest = rest[letters.endIndex...]
        let name = String(letters)
        var value = environment[name]
        if skip(":-") {
            if value?.isEmpty == true { value = nil }
            try expand(depth: depth + 1, isUsed: isUsed && value == nil)
        } else if isUsed, value == nil {
            unset.append(name)
        }
        guard skip("}") else { throw malformed }
        guard isUsed, let value else { return }
        template.append(value)
        taken.append(value)
    }

    /// `$name`, `$(name)` where letters follow, or `$(name:format)`.
    private mutating func skipReference() -> Template.Piece? {
        guard rest.first == "$" else { return nil }
        let isEnclosed = rest.dropFirst().first == "("
        let letters = rest.dropFirst(isEnclosed ? 2 : 1).prefix(while: \.continuesVariableName)
        let (name, after) = (String(letters), rest[letters.endIndex...])
        let format =
            isEnclosed
            ? VariableValue.Format.allCases.first { after.starts(with: ":\($0.rawValue))".unicodeScalars) } : nil
        let ending = isEnclosed ? format.map { ":\($0.rawValue))" } ?? ")" : ""
        guard name.isVariableName, after.starts(with: ending.unicodeScalars) else { return nil }
        rest = after.dropFirst(ending.utf8.count)
        return .reference(name: name, format: format, written: (isEnclosed ? "$(" : "$") + name + ending)
    }

    private mutating func skip(_ mark: String) -> Bool {
        guard rest.starts(with: mark.unicodeScalars) else { return false }
        rest.removeFirst(mark.unicodeScalars.count)
        return true
    }
}
