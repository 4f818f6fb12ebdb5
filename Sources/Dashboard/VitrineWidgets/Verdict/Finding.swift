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

extension [Finding] {
    /// The places of those to draw, in their own order: the first `limit`, less any that must make room for a worse.
    func placesToDraw(limit: Int) -> [Int] {
        guard count > limit else { return [Int](indices) }
        let alarming = indices.filter { self[$0].level >= .warning }.sorted { Finding.isWorse(self[$0], self[$1]) }
        let others = indices.lazy.filter { self[$0].level < .warning }.prefix(limit)
        return (alarming + others).prefix(limit).sorted()
    }
}
