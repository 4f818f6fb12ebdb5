import FoundationEssentials
import Glibc

/// Every command, in the order of `--help`. The first is the default.
let commands: [Subcommand] = [
    .serve,
    .initialise,
    .check,
    .importDashboards,
    .fetch,
    .push,
    .watch,
    .display,
    .notify,
    .silence,
    .backup,
    .schema,
    .password,
]

do {
    let words = Array(CommandLine.arguments.dropFirst())
    switch try Invocation.parse(words, among: commands, environment: ProcessInfo.processInfo.environment) {
    case .help(let command): Console.print(command?.help ?? Subcommand.overview(of: commands))
    case .version: Console.print("vitrine \(Version.number)")
    case .run(let command, let invocation): try command.run(invocation)
    }
} catch {
    exit(Console.report(error))
}
