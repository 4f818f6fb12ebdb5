import VitrineConfig
import VitrineRx
import VitrineSources
import VitrineSupport

/// `type: command`. Its result is the last line that the program prints.
struct CommandAction: Performer {
    private static let longestTail = 4096

    private let program: Program

    init(_ keys: ConfigKeys) { program = Program(keys) }

    func perform(in context: ActionContext) -> Single<String> {
        var command = program.command(inheriting: context.environment, timeout: context.timeout)
        // Starting something may be just what it is for.
        command.sparesChildren = true
        return program.checking(context.loop.execute(command)).map { result in
            let lines = String(decoding: result.output.suffix(Self.longestTail), as: UTF8.self).split(
                whereSeparator: \.isNewline)
            // A line that has lost its start may hold half a secret, which nothing would know.
            let whole = lines.dropFirst(result.output.count > Self.longestTail ? 1 : 0)
            return program.redactor.redact(whole.map(\.stripped).last { !$0.isEmpty } ?? "")
        }
    }
}
