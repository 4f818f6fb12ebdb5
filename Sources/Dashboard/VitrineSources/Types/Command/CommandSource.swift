import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineLoop
import VitrineRx

/// `type: command`
struct CommandSource: PolledSource {
    static let defaultInterval = Duration.seconds(60)
    /// All that a program learns of the server's environment.
    private static let inheritedVariables = ["PATH", "HOME", "LANG", "TZ"]

    private let call: ProgramCall
    private let variables: [String: String]
    private let directory: String
    private let format: FormatOptions

    var traits: SourceTraits { SourceTraits { $0.columns = format.columns } }

    init(_ keys: ConfigKeys) {
        call = keys.required("command", .programCall, "The program and its arguments, as a list. No shell is used.")
        let entries = keys.optional(
            "env", .map(of: .text.takingVariables(.plain), keys: .variableName), "Environment variables to give it.")
        variables = Dictionary((entries ?? []).map { ($0.name, $0.value) }) { first, _ in first }
        directory =
            keys.optional("directory", .path, "Where it runs. The default is this file's folder.") ?? keys.directory
        format = FormatOptions(keys)
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        let inherited = context.services.environment.filter { Self.inheritedVariables.contains($0.key) }
        let environment = ["PATH": Command.usualPath].merging(inherited) { $1 }.merging(call.environment) { $1 }
            .merging(variables) { $1 }
        let command = Command(
            arguments: call.arguments, environment: environment, directory: directory, timeout: context.timeout)
        let run = context.waitFor(context.services.loop.execute(command), through: context.services.gates.programs)
        return run.catch(Self.explain).flatMap { [format] result in
            guard result.succeeded else { throw failure(of: result) }
            // Asked for JSON, programs such as sqlite3 print nothing when they have no rows.
            if format.format == .json, result.output.allSatisfy({ $0 <= 0x20 }) { return .just(Reading(value: [])) }
            return context.offload(size: result.output.count) { Reading(try Document(result.output).read(format)) }
        }
    }

    /// The system gives the same cause for a missing program and for a missing folder.
    private static func explain(_ error: any Error) -> Single<CommandResult> {
        guard case CommandError.cannotStart = error else { return .error(error) }
        return .error(SourceError("\(error) Check \"command\" and \"directory\"."))
    }

    /// Programs usually give the cause last.
    private func failure(of result: CommandResult) -> SourceError {
        let redactor = Redactor(secrets: variables.values.filter { $0.count >= 4 })
        let cause = result.errorLines.last.map { ": " + redactor.redact($0) } ?? "."
        return SourceError("The program \(result.endingInWords)\(cause)")
    }
}

extension ConfigValue where Value == String {
    fileprivate static var variableName: Self {
        text.validated("a variable's name cannot be empty or hold \"=\"") { !$0.isEmpty && !$0.contains("=") }
    }
}
