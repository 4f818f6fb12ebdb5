import VitrineJSON
import VitrineSupport

/// What a widget makes of its data.
public struct Presentation: Sendable {
    /// What its view draws.
    public var content: any WidgetContent
    /// What alerts and monitors go by.
    public var verdict: Verdict
    /// What the card leaves out, or which of its figures is the cause.
    public var note: String?
    /// The figures that go into history.
    public var measures: [Measure] = []
    /// Of a status, the rows that have a result.
    var checks: [CheckSample] = []
    /// The points that a chart's value held.
    var points: OwnPoints?
    /// When the same data would look different, as a forecast does once its next point is due.
    public var validUntil: Timestamp?
    /// Whether a time range has chosen its rows.
    var isDated = false
    /// Of rows that age by themselves, the one that has been silent longest.
    var oldestRow: RowTime?

    /// Without a `verdict`, it is well.
    public init(_ content: any WidgetContent, verdict: Verdict = Verdict()) {
        (self.content, self.verdict) = (content, verdict)
    }

    /// What its browser module gets.
    var data: JSONObject {
        var data = content.json
        data["note"] = note.map(JSON.string)
        return data
    }

    mutating func noteLack(of queries: [String]) {
        guard !queries.isEmpty else { return }
        verdict.level = max(verdict.level, .unknown)
        note = cardNote(note, "No value for query \(queries.joined(separator: ", "))")
    }

    /// A row that is repeated along with the news of another is no new sample.
    mutating func noteAges(_ rows: [RowTime]) {
        guard !rows.isEmpty else { return }
        oldestRow = rows.min { $0.time < $1.time }
        let times = Dictionary(rows.map { ($0.name, $0.time) }, uniquingKeysWith: max)
        let newest = times.values.max()
        for index in measures.indices { measures[index].time = times[measures[index].series] ?? newest }
    }

    var drawnMeasures: [Measure] { measures.filter(\.isDrawn) }
}

/// What one type's browser module draws.
public protocol WidgetContent: Sendable {
    /// What its view gets as `data`.
    var json: JSONObject { get }
    /// The most that any figure of its points is written with, if that is set.
    var mostDecimals: Int? { get }
}

extension WidgetContent {
    /// Not set.
    public var mostDecimals: Int? { nil }
}

extension JSONObject: WidgetContent {
    /// Itself, for content that needs no type of its own.
    public var json: JSONObject { self }
}
