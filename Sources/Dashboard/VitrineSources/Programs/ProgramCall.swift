import VitrineConfig
import VitrineSupport

/// A program and its arguments, with a board's variables filled in so that none of their values is run.
struct ProgramCall {
    /// What a variable in an argument would be to the program. Where that is in doubt, it is taken for the worst.
    private enum Role { case program, shellScript, code, value }

    private static let shells: Set = ["sh", "bash", "dash", "ash", "ksh", "zsh"]
    private static let interpreters = shells.union(
        ["fish", "python", "node", "perl", "ruby", "php", "lua", "awk", "gawk", "mawk", "sed"])
    /// Programs that run another, which may be any of their arguments.
    private static let launchers: Set = [
        "env", "sudo", "doas", "nice", "ionice", "nohup", "timeout", "xargs", "flock", "setsid", "stdbuf", "chroot",
        "ssh",
    ]

    private(set) var arguments: [String] = []
    /// The variables that a shell's script names. The shell gets them from its environment, and so as values.
    private(set) var environment: [String: String] = [:]

    init() {}

    init(_ templates: [Template]) throws(ConfigFault) {
        for (index, template) in templates.enumerated() {
            let argument = try template.filled { name, value, before throws(ConfigFault) in
                switch Self.role(of: template, after: templates[..<index].map(\.written)) {
                case .program: return try Escaping.fixed.spell(value, before)
                case .code:
                    throw ConfigFault("could be run as code; pass it in \"env\", or as an argument after the script")
                case .value: return try asValue(value, after: before)
                case .shellScript:
                    let word = before.reversed().prefix { !$0.isWhitespace }.filter { !"\"'".contains($0) }
                    environment[name] = try asValue(value, after: before.contains(" -- ") ? "--" : String(word))
                    let quote = before.openQuote(among: "\"'", raw: "'")
                    return quote == "\"" ? "${\(name)}" : quote == "'" ? "'\"${\(name)}\"'" : "\"${\(name)}\""
                }
            }
            arguments.append(argument)
        }
    }

    private func asValue(_ value: VariableValue, after before: String) throws(ConfigFault) -> String {
        let isOption = before.isEmpty && value.joined.utf8.first == UInt8(ascii: "-") && Double(value.joined) == nil
        guard isOption, !value.isFixed, !arguments.contains("--") else { return value.joined }
        throw ConfigFault("starts with a dash, and would be read as an option; put \"--\" before it")
    }

    /// It goes by the arguments as they are written, so that no value changes the role of another.
    private static func role(of template: Template, after earlier: [String]) -> Role {
        // Without folder or version, as in /usr/bin/python3.11.
        let names = earlier.map { String($0.split(separator: "/").last?.filter { !"0123456789.".contains($0) } ?? "") }
        guard let program = names.first, let last = earlier.last else { return .program }
        guard let start = names.firstIndex(where: interpreters.contains) else {
            return launchers.contains(program) ? .program : .value
        }
        let followsCodeOption = isCodeOption(last)
        // What follows any other option may be that option's value, as in `awk -F .`.
        let hasScript = zip(earlier[start...], earlier[(start + 1)...]).contains { previous, argument in
            !argument.hasPrefix("-") && (!previous.hasPrefix("-") || isCodeOption(previous) || previous == "--")
        }
        if shells.contains(names[start]), followsCodeOption, last.hasSuffix("c"), !hasScript, program != "ssh" {
            return .shellScript
        }
        if hasScript, !followsCodeOption, program != "ssh" { return .value }
        return template.loneVariable == nil ? .code : .program
    }

    /// As in `sh -ec`, `perl -ne` and `php -r`.
    private static func isCodeOption(_ argument: String) -> Bool {
        argument.hasPrefix("--")
            ? ["--eval", "--expression"].contains(argument)
            : argument.hasPrefix("-") && argument.last.map("ceEr".contains) == true
    }
}

extension ConfigValue where Value == ProgramCall {
    static var programCall: Self {
        ConfigValue<[Template]>.list(of: .template(hasOwnDollars: true), orOne: true)
            .validated("name a program") { $0.first?.written.isEmpty == false }
            .validated("no shell splits it up; write a list, such as [df, -h] or [sh, -c, \"a | b\"]") { templates in
                let program = templates[0].written
                let firstWord = program.prefix { !$0.isWhitespace }
                return firstWord == program || firstWord.contains("/")
            }
            .map(placeholder: ProgramCall()) { try ProgramCall($0) }
    }
}
