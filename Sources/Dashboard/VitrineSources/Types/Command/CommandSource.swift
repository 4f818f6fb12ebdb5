import VitrineConfig
import VitrineFormats
import VitrineRx

/// `type: command`
struct CommandSource: PolledSource {
    private let program: Program
    private let format: FormatOptions

    var traits: SourceTraits { SourceTraits { $0.columns = format.columns } }

    init(_ keys: ConfigKeys) { (program, format) = (Program(keys), FormatOptions(keys)) }

    func fetch(in context: SourceContext) -> Single<Reading> {
        context.run(program).flatMap { [format] output in
            // Asked for JSON, programs such as sqlite3 print nothing when they have no rows.
            if format.format == .json, output.allSatisfy({ $0 <= 0x20 }) { return .just(Reading(value: [])) }
            return context.offload(size: output.count) { Reading(try Document(output).read(format)) }
        }
    }
}
