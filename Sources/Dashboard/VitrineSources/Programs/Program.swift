import VitrineConfig
import VitrineLoop
import VitrineRx

/// The keys that say what to run and how.
public struct Program: Sendable {
    /// All that a program learns of the server's environment.
    private static let inheritedVariables = ["PATH", "HOME", "LANG", "TZ"]

    private let call: ProgramCall
    private let variables: [String: String]
    /// Those that hold nothing but one of a board's variables, and so no secret.
    private let chosenNames: Set<String>
    private let directory: String

    /// Reads `command`, `env` and `directory`.
    public init(_ keys: ConfigKeys) {
        call = keys.required("command", .programCall, "The program and its arguments, as a list. No shell is used.")
        let templates = keys.optional("env", .map(of: .template(hasOwnDollars: true)), "") ?? []
        chosenNames = Set(templates.filter { $0.value.loneVariable != nil }.map(\.name))
        let entries = keys.optional(
            "env", .map(of: .text.takingVariables(.plain), keys: .variableName), "Environment variables to give it.")
        variables = Dictionary((entries ?? []).map { ($0.name, $0.value) }) { first, _ in first }
        directory =
            keys.optional("directory", .path, "Where it runs. The default is this file's folder.") ?? keys.directory
    }

    package func command(inheriting server: [String: String], timeout: Duration) -> Command {
        let inherited = server.filter { Self.inheritedVariables.contains($0.key) }
        let environment = ["PATH": Command.usualPath].merging(inherited) { $1 }.merging(call.environment) { $1 }
            .merging(variables) { $1 }
        return Command(arguments: call.arguments, environment: environment, directory: directory, timeout: timeout)
    }

    /// For what it prints, since `env` is where its secrets go.
    package var redactor: Redactor {
        Redactor(secrets: variables.filter { $1.count >= 4 && !chosenNames.contains($0) }.map(\.value))
    }

    /// Fails, with the cause, unless the program has succeeded.
    package func checking(_ run: Single<CommandResult>) -> Single<CommandResult> {
        run.catch(Self.explain).do(onSuccess: { if !$0.succeeded { throw failure(of: $0) } })
    }

    /// The system gives the same cause for a missing program and for a missing folder.
    private static func explain(_ error: any Error) -> Single<CommandResult> {
        guard case CommandError.cannotStart = error else { return .error(error) }
        return .error(SourceError("\(error) Check \"command\" and \"directory\"."))
    }

    /// Programs usually give the cause last.
    private func failure(of result: CommandResult) -> SourceError {

        let cause = result.errorLines.last.map { ": " + redactor.redact($0) } ?? "."
        return SourceError("The program \(result.endingInWords)\(cause)")
    }
}

extension SourceContext {
    /// Runs the program for each subscriber, and gives what it printed. It fails, with the cause, unless that succeeds.
    public func run(_ program: Program) -> Single<[UInt8]> {
        let command = program.command(inheriting: environment, timeout: timeout)
        return program.checking(waitFor(loop.execute(command), through: services.gates.programs)).map(\.output)
    }
}

extension ConfigValue where Value == String {
    fileprivate static var variableName: Self {
        text.validated("a variable's name cannot be empty or hold \"=\"") { !$0.isEmpty && !$0.contains("=") }
    }
}
