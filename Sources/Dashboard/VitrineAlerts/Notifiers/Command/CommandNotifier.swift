import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineSupport

/// `type: command`. The alert reaches the program on standard input and in its environment, never in its arguments.
struct CommandNotifier: ReachableNotifier {
    private static let exported = ["id", "widget", "title", "state", "level", "value", "detail", "url", "delivery"]

    let isForPeople = false
    private let program: Program

    init(_ keys: ConfigKeys) { program = Program(keys) }

    func reach(in context: NotifierContext) -> Single<Void> {
        let command = program.command(inheriting: context.environment, timeout: context.timeout)
        let fault = Refusal(
            description: "There is no such program, or it may not be run. Check \"command\" and \"directory\".")
        return command.isRunnable ? .just(()) : .error(fault)
    }

    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void> {
        let json = notice.json
        var variables: [String: String] = [:]
        for key in Self.exported { variables["ALERT_\(key.uppercased())"] = json[key]?.wholeText.onOneLine }
        return context.run(program, input: JSON.object(json).bytes + "\n".utf8, variables: variables)
    }
}
