import VitrineFormats
import VitrineJSON
import VitrineSources
import VitrineSupport

/// A fetched or pushed value, with all that is known of how to read it.
public struct SourceValue: Sendable {
    /// A column that a `transform` has made, whose type need not be guessed.
    struct KnownColumn {
        let name: String
        let kind: Column.Kind
        let identity: JSON
    }

    /// The value, after the source's `jq` and the widget's `transform`.
    public var json: JSON
    var notations: [String: Notation] = [:]
    /// What its source knows of it. Nil for a pushed value.
    public let traits: SourceTraits?
    let widgetID: String
    /// When it was sampled.
    public var time: Timestamp?
    var options = ColumnOptions()
    /// That of times that are written without one.
    public var zone = Zone.utc
    var filter = RowFilter()
    var link: BoardLink?
    /// The board's range, or the widget's own.
    public var range: TimeRange?
    var now: Timestamp = 0
    /// Whether `json` has been cut down to that range.
    var isDated = false
    /// Those of the rows in `json`, if they are known.
    var columns: [KnownColumn]?
    /// The rows as a `transform` last had them with their names and levels, since losing a column ends no fault.
    var rowsWithLevels: [JSON]?

    /// Whether it was pushed, and not fetched.
    public var isPushed: Bool { traits == nil }

    /// A key of Smashing's, such as `moreinfo`. A source's own keys of the same name mean something else.
    func pushed(_ key: String) -> JSON? { isPushed ? json[key] : nil }

    /// The level that the value gives itself: a pushed `status`, or a check that is down.
    public var ownLevel: Level { Level(word: traits?.levelField.flatMap { json[$0] } ?? pushed("status")) ?? .ok }

    /// Nil unless its source gives series, and a filter has left them in place.
    var seriesList: [JSON]? { traits?.series(in: json) }

    /// Those of its source's `queries` that have no series.
    var emptyQueries: [String] {
        guard let queries = traits?.queries, !queries.isEmpty else { return [] }
        let answered = Set(json.first(of: "items", "series")?.array?.compactMap { $0["query"]?.string } ?? [])
        // A filter that drops the names leaves nothing to go by.
        return answered.isEmpty ? [] : queries.filter { !answered.contains($0) }
    }

    var caption: String? { pushed("moreinfo")?.label }

    /// A widget's format, with what a push says instead and the unit that the source gives that field.
    func format(_ configured: NumberFormat, of field: String?) -> NumberFormat {
        var format = configured
        format.unit = format.unit ?? field.flatMap { traits?.units[String($0.split(separator: ".").last ?? "")] }
        format.prefix = pushed("prefix")?.label ?? format.prefix
        format.suffix = pushed("suffix")?.label ?? format.suffix
        return format
    }

    /// A column of one cell. In a CSV, a figure's path is its row and then its column.
    func column(of figure: JSON, at field: String?) -> Column {
        let isItsColumn = { (name: String) in field ?? "value" == name || field?.hasSuffix("." + name) == true }
        let notation = notations.first { isItsColumn($0.key) }?.value
        let row = field.flatMap { Int($0.prefix { $0 != "." }) }.map { $0 < 0 ? $0 + (json.array?.count ?? 0) : $0 }
        let written = (figure.double == nil ? nil : notation?.spellings[row ?? 0]).map(JSON.string) ?? figure
        guard figure.isNull || !options.text.contains(where: isItsColumn) else {
            return Column("value", .text, [.text(written.wholeText)])
        }
        return Column("value", figure: written, notation: notation, mark: options.decimal)
    }

    /// A source that was sent to a sign-in page has no value, though it has text.
    func refuseMarkup(in shown: JSON) throws {
        guard let text = shown.string?.drop(while: \.isWhitespace), text.first == "<",
            text.dropFirst().first.map({ $0.isLetter || "!?".contains($0) }) == true, text.contains(">"), !isPushed
        else { return }
        throw WidgetError("The value is a web page or XML. Check the address and the credentials.")
    }
}
