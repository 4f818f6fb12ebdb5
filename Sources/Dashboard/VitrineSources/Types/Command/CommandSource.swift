import VitrineConfig
import VitrineFormats
import VitrineLoop
import VitrineRx

/// `type: command`
struct CommandSource: PolledSource {
    static let defaultInterval = Duration.seconds(60)

    private let program: Program
    private let format: FormatOptions

    var traits: SourceTraits { SourceTraits { $0.columns = format.columns } }

    init(_ keys: ConfigKeys) { (program, format) = (Program(keys), FormatOptions(keys)) }

    func fetch(in context: SourceContext) -> Single<Reading> {
        let command = program.command(inheriting: context.services.environment, timeout: context.timeout)
        let run = context.waitFor(context.services.loop.execute(command), through: context.services.gates.programs)
        return program.checking(run).flatMap { [format] result in
            // Asked for JSON, programs such as sqlite3 print nothing when they have no rows.
            if format.format == .json, result.output.allSatisfy({ $0 <= 0x20 }) { return .just(Reading(value: [])) }
            return context.offload(size: result.output.count) { Reading(try Document(result.output).read(format)) }
        }
    }
}
