import FoundationEssentials
import Glibc
import VitrineAlerts
import VitrineLive
import VitrineLoop
import VitrineScreens
import VitrineSources
import VitrineWidgets

/// The whole dashboard, for a program to run with parts of its own.
///
/// ```swift
/// Vitrine.main(sources: [.polled("battery", "A battery's charge.", make: BatterySource.init)])
/// ```
public enum Vitrine {
    /// Runs the command that the program's arguments name, as `vitrine` does, and exits.
    ///
    /// The configuration may name these types beside the stock ones, and the tabs follow the boards'. `views` draw the
    /// widgets and the tabs' scenes. If a name or an id is taken, it says which and exits with status 1.
    public static func main(
        sources: [SourceType] = [], widgets: [WidgetType] = [], notifiers: [NotifierType] = [],
        tabs: [DashboardTab] = [], views: AppViews? = nil
    ) -> Never {
        var status: Int32 = 0
        do {
            try run(with: OwnParts(sources: sources, widgets: widgets, notifiers: notifiers, tabs: tabs, views: views))
        } catch {
            status = Console.report(error)
        }
        // A source's thread may still be in a library, which the handlers that `exit` runs would tear down beneath it.
        fflush(nil)
        _exit(status)
    }

    private static func run(with own: OwnParts) throws {
        try own.checkNames()
        // In the order of `--help`. The first is the default.
        let commands: [Subcommand] = [
            .serve, .initialise, .check, .importDashboards, .fetch, .push, .watch, .display, .notify, .silence, .backup,
            .schema, .password,
        ]
        let words = CommandLine.words
        switch try Invocation.parse(words, among: commands, environment: ProcessInfo.processInfo.environment, own: own)
        {
        case .help(let command): Console.print(command?.help ?? Subcommand.overview(of: commands))
        case .version: Console.print("vitrine \(Version.number)")
        case .run(let command, let invocation): try command.run(invocation)
        }
    }
}
