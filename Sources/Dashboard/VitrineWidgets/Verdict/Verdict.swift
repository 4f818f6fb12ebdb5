import VitrineFormats
import VitrineJSON

/// How one series, category or row stands.
public struct Finding: Equatable, Sendable {
    /// What a row of a status is called if it has no name.
    package static let unnamed = "Status"

    /// What alerts call it.
    public var name: String
    /// What tells it from the others, if its name can change with a title.
    public var key: String?
    /// How well it is.
    public var level: Level
    var figure = Cell.missing
    /// More words for its alert.
    public var detail: String?
    /// How far it is beyond its limit, or below zero how far from it.
    var excess = -Double.infinity
    /// Whether it ages by itself, and has not been heard of for too long.
    package var isStale = false

    /// Whether it has a source of its own, which has given nothing but errors.
    package var hasNeverAnswered = false

    package var value: JSON { figure.json }

    /// A total order, so that the worst is the same in whatever order they come.
    static func isWorse(_ left: Finding, _ right: Finding) -> Bool {
        (left.level, left.excess, right.name) > (right.level, right.excess, left.name)
    }
}

extension Finding {
    /// For one that is not judged by ``Thresholds``. `detail` goes into its alert.
    public init(_ name: String, level: Level, figure: Cell = .missing, detail: String? = nil) {
        self.init(name: name, level: level, figure: figure, detail: detail)
    }
}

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

extension [Finding] {
    /// The places of those to draw, in their own order: the first `limit`, less any that must make room for a worse.
    func placesToDraw(limit: Int) -> [Int] {
        guard count > limit else { return [Int](indices) }
        let alarming = indices.filter { self[$0].level >= .warning }.sorted { Finding.isWorse(self[$0], self[$1]) }
        let others = indices.lazy.filter { self[$0].level < .warning }.prefix(limit)
        return (alarming + others).prefix(limit).sorted()
    }
}

/// Says what was left out, as in "20 of 25 series". Nil if nothing was.
func portion(_ shown: Int, of all: Int, _ plural: String) -> String? {
    let write = { (count: Int) in Double(count).written(decimals: 0, grouping: ",") }
    return shown < all ? "\(write(shown)) of \(write(all)) \(plural)" : nil
}

/// The line on a card that says what it does not show.
func cardNote(_ parts: String?...) -> String? {
    let line = parts.compactMap { $0 }.joined(separator: " · ")
    return line.isEmpty ? nil : line
}
