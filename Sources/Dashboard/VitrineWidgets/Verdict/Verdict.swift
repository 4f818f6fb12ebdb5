import VitrineFormats
import VitrineJSON

/// What a widget makes of all its data, before any of it is cut. Alerts and `/events` read it.
public struct Verdict: Equatable, Sendable {
    private static let mostFindings = 1000

    /// That of the widget as a whole.
    public var level = Level.ok
    /// The one figure that stands for it, if there is one.
    public var figure = JSON.null
    /// How that figure is written.
    public var format = NumberFormat()
    /// That of every finding's figure, if they are known to share one.
    package var formatOfRows: NumberFormat?
    /// Those that are not well, worst first.
    public private(set) var findings: [Finding] = []
    /// Whether there were more at warning or worse than it lists.
    package private(set) var omitsFindings = false
    /// Whether it had nothing that it could judge.
    public var isBlind = false
    /// Why a value that is shown could not be judged.
    public var error: String?
    /// How many are at its own level.
    private var culpritCount = 0
    /// The series that it has. Nil for rows, whose leaving is no news.
    private var series: Set<String>?

    /// All is well.
    public init() {}

    /// The worst of them. `areSeries` says that one that disappears has gone missing, as a dead sensor does, and not
    /// got better.
    public init(of all: [Finding], areSeries: Bool = false) {
        let unwell = all.filter { $0.level != .ok }.sorted { ($0.level, $0.excess) > ($1.level, $1.excess) }
        level = unwell.first?.level ?? .ok
        findings = Array(unwell.prefix(Self.mostFindings))
        omitsFindings = unwell.dropFirst(Self.mostFindings).first.map { $0.level >= .warning } ?? false
        culpritCount = unwell.count { [level] in $0.level == level }
        series = areSeries ? Set(all.map(\.name)) : nil
    }

    /// Whether its findings need naming.
    package var isOfSeveral: Bool { series?.count != 1 }

    package func lacksSeries(_ name: String) -> Bool { series?.contains(name) == false }

    /// Whether it cannot say that this one is well.
    package func hasLostSight(of name: String) -> Bool {
        lacksSeries(name) || findings.contains { $0.level == .unknown && $0.name == name }
    }

    /// Names the worst, as in "db-2 and 3 more are critical".
    public var cause: String? {
        guard let worst = findings.min(by: Finding.isWorse) else { return nil }
        let names = worst.name.cut(to: 80) + (culpritCount > 1 ? " and \(culpritCount - 1) more" : "")
        let verb = culpritCount > 1 ? "are" : "is"
        return switch worst.level {
        case .critical: "\(names) \(verb) critical"
        case .warning: "\(names) \(verb) at warning"
        default: "No value for \(names)"
        }
    }
}
