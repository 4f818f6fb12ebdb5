import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineSupport

/// `type: command`. The alert reaches the program on standard input and in its environment, never in its arguments.
struct CommandNotifier: Notifier {
    private static let exported = ["id", "widget", "title", "state", "level", "value", "detail", "url", "delivery"]

    let isForPeople = false
    private let program: Program

    init(_ keys: ConfigKeys) { program = Program(keys) }

    func reach(in context: NotifierContext) -> Single<Void>? { context.reach(program) }

    func send(_ notice: Notice, in context: NotifierContext) -> Single<Void> {
        let json = notice.json
        var variables: [String: String] = [:]
        for key in Self.exported { variables["ALERT_\(key.uppercased())"] = json[key]?.wholeText.onOneLine }
        return context.run(program, input: JSON.object(json).bytes + "\n".utf8, variables: variables)
    }
}
