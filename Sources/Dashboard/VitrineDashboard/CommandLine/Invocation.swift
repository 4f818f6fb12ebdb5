import VitrineSupport

/// The operands and options that a command was given. A flag beats the environment.
struct Invocation {
    enum Request {
        case help(Subcommand?)
        case version
        case run(Subcommand, Invocation)
    }

    let operands: [String]
    let environment: [String: String]
    /// What the program has added to the dashboard.
    let own: OwnParts
    /// Each time that it was given.
    private let flags: [String: [String]]

    subscript(option: Option) -> String? {
        flags[option.name]?.last ?? option.variable.flatMap { environment[$0] }.flatMap { $0.isEmpty ? nil : $0 }
    }

    /// For one that may be repeated.
    func values(of option: Option) -> [String] { flags[option.name] ?? [self[option]].compactMap(\.self) }

    func isSet(_ option: Option) -> Bool {
        self[option].map { !["0", "false", "no", "off"].contains($0.lowercased()) } ?? false
    }

    /// Options may come before or after the command. Only `--` starts one, so that `-5` can be an operand.
    static func parse(_ words: [String], among commands: [Subcommand], environment: [String: String], own: OwnParts)
        throws -> Request
    {
        let known = commands.flatMap(\.allOptions)
        var (operands, flags) = ([String](), [String: [String]]())
        var rest = words[...]
        while let word = rest.popFirst() {
            switch word {
            case "--":
                operands += rest
                rest = []
            case "--version": return .version
            case "--help", "-h": flags["help"] = []
            case _ where word.hasPrefix("--"):
                let (name, value) = try flag(word, among: known, rest: &rest)
                flags[name, default: []].append(value)
            default: operands.append(word)
            }
        }
        if operands.first == "help" { return .help(commands.first { $0.name == operands.last }) }
        let named = try operands.first.map { try command(named: $0, among: commands) }
        guard flags["help"] == nil, let command = named ?? commands.first else { return .help(named) }

        let advice = "`vitrine \(command.name) --help` shows what it takes."
        if let stray = flags.keys.sorted().first(where: { name in !command.allOptions.contains { $0.name == name } }) {
            throw UsageError("\(command.name) does not take --\(stray); \(advice)")
        }
        operands = Array(operands.dropFirst())
        guard command.operands.contains(operands.count) else {
            throw UsageError(
                "\(command.name) takes \(command.usage.isEmpty ? "no operands" : command.usage); \(advice)")
        }
        return .run(command, Invocation(operands: operands, environment: environment, own: own, flags: flags))
    }

    private static func command(named name: String, among commands: [Subcommand]) throws -> Subcommand {
        guard let command = commands.first(where: { $0.name == name }) else {
            let advice = Suggestion.advice(for: name, among: commands.map(\.name), called: "commands")
            throw UsageError("unknown command \(Suggestion.quoted(name)); \(advice)")
        }
        return command
    }

    private static func flag(_ word: String, among known: [Option], rest: inout ArraySlice<String>) throws
        -> (name: String, value: String)
    {
        let parts = word.dropFirst(2).split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        let (name, attached) = (String(parts.first ?? ""), parts.dropFirst().first.map(String.init))
        guard let option = known.first(where: { $0.name == name }) else {
            let names = Set(known.map { "--\($0.name)" }).sorted()
            throw UsageError(
                "unknown option --\(name); \(Suggestion.advice(for: "--" + name, among: names, called: "options"))")
        }
        guard let placeholder = option.value else { return (name, attached ?? "true") }
        guard let value = attached ?? rest.popFirst(), !value.isEmpty, attached != nil || !value.hasPrefix("--") else {
            throw UsageError("--\(name) needs a value: --\(name) \(placeholder)")
        }
        return (name, value)
    }
}
