import VitrineConfig
import VitrineSupport

/// A program and its arguments, with a board's variables filled in so that none of their values is run.
struct ProgramCall {
    private static let shells: Set = ["sh", "bash", "dash", "ash", "ksh", "zsh"]
    private static let interpreters: Set = [
        "fish", "python", "node", "perl", "ruby", "php", "lua", "awk", "gawk", "mawk",
    ]
    private static let launchers: Set = ["env", "sudo", "doas", "nice", "nohup", "xargs"]

    private(set) var arguments: [String] = []
    /// The variables that a shell's script names. The shell gets them from its environment, and so as values.
    private(set) var environment: [String: String] = [:]

    init() {}

    init(_ templates: [Template]) throws(ConfigFault) {
        for template in templates {
            let role = roleOfNextArgument
            let argument = try template.filled { name, value, before throws(ConfigFault) in
                switch role {
                case .program: return try Escaping.fixed.spell(value, before)
                case .code: throw ConfigFault("would be run as code; pass it as an argument of its own, or in \"env\"")
                case .script:
                    environment[name] = value.joined
                    return "${\(name)}"
                case .value:
                    let isOption = before.isEmpty && value.joined.utf8.first == UInt8(ascii: "-")
                    guard isOption, Double(value.joined) == nil, !value.isFixed, !arguments.contains("--") else {
                        return value.joined
                    }
                    throw ConfigFault("starts with a dash, and would be read as an option; put \"--\" before it")
                }
            }
            arguments.append(argument)
        }
    }

    private enum Role { case program, script, code, value }

    private var roleOfNextArgument: Role {
        // Without folder or version, as in /usr/bin/python3.11.
        let names = arguments.map {
            String($0.split(separator: "/").last?.filter { !"0123456789.".contains($0) } ?? "")
        }
        guard let last = arguments.last, let program = names.last(where: { !$0.hasPrefix("-") }) else {
            return .program
        }
        // As in `sh -ec`, `bash -o pipefail -c` and `perl -ne`.
        let isOption = last.hasPrefix("-") && !last.hasPrefix("--")
        if isOption, last.hasSuffix("c"), names.contains(where: Self.shells.contains) { return .script }
        if Self.interpreters.contains(program), isOption || program.hasSuffix("awk") { return .code }
        return [Self.shells, Self.interpreters, Self.launchers].contains { $0.contains(program) } ? .program : .value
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
