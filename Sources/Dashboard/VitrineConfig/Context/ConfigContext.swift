/// What every reader of one file shares: its surroundings, and the problems and secrets found so far.
final class ConfigContext {
    let directory: String
    let environment: [String: String]
    var redactor = Redactor()
    var servedFiles: [ServedFile] = []
    /// A set, because a faulty anchor is read once for each of its aliases.
    private var found: Set<ConfigProblem> = []
    private var substitutions: [String: Substitution] = [:]

    init(directory: String = "", environment: [String: String] = [:]) {
        self.directory = directory
        self.environment = environment
    }

    /// A value is looked at several times as it is read, and again for each choice.
    func substitution(of text: String) throws(ConfigFault) -> Substitution {
        guard text.utf8.contains(UInt8(ascii: "$")) else { return Substitution(plain: text) }
        if let known = substitutions[text] { return known }
        let made = try Substitution(of: text, environment: environment)
        substitutions[text] = made
        return made
    }

    func absolute(_ path: String) -> String {
        if path.hasPrefix("/") { return path }
        if path.hasPrefix("~/"), let home = environment["HOME"] { return home + path.dropFirst() }
        return (directory.hasSuffix("/") ? directory : directory + "/") + path.trimmingPrefix("./")
    }

    /// For reading a part of the file again, with problems that are not the file's.
    var withoutProblems: ConfigContext {
        let context = ConfigContext(directory: directory, environment: environment)
        (context.redactor, context.substitutions) = (redactor, substitutions)
        return context
    }

    func report(_ message: String, at position: ConfigPosition) {
        found.insert(ConfigProblem(position: position, message: message))
    }

    /// In the file's order, and scrubbed in case a feature's own message repeats a value.
    var problems: [ConfigProblem] {
        found.sorted { ($0.position, $0.message) < ($1.position, $1.message) }
            .map { ConfigProblem(position: $0.position, message: redactor.redact($0.message)) }
    }
}
