import VitrineFormats
import VitrineJSON

/// What a type of source knows of its values, so that no widget has to know the type.
public struct SourceTraits: Sendable {
    /// A remark beside some figures, for as long as the value's `flag` is true.
    public struct Caveat: Sendable {
        package let flag: FieldPath
        package let fields: [FieldPath]
        package let text: String

        /// Says `text` beside those fields.
        public init(flag: FieldPath, fields: [FieldPath], text: String) {
            (self.flag, self.fields, self.text) = (flag, fields, text)
        }
    }

    /// Whom a source's terms ask to be named wherever its data is shown.
    public struct Credit: Sendable {
        package let text: String
        package let url: String
        package let licence: (name: String, url: String)

        /// Shows `text` as a link to `url`, and the licence as another.
        public init(text: String, url: String, licence: (name: String, url: String)) {
            (self.text, self.url, self.licence) = (text, url, licence)
        }
    }

    /// Units, by the last step of a field's path.
    public var units: [String: String] = [:]
    /// The figure that a word in a widget's id stands for, as "memory" does in `nas-memory`.
    public var namedFigures: [String: FieldPath] = [:]
    /// The figure to show if nothing names one, and what to call it.
    public var usualFigure: (field: FieldPath, caption: String)?
    /// The field in which the value gives itself a level.
    public var levelField: String?
    /// The field in which the value gives itself a title.
    public var titleField: String?
    /// Whether `value` is only the first of the series in `items` or `series`, whose points end at the present.
    public var holdsSeries = false
    /// Whether its value is about a board's time range, rather than the present.
    public var followsRange = false
    /// Whether it then has points all across that range.
    public var plotsRange = false
    /// Whether its figure for one moment differs from range to range, as a total over the range does.
    public var dependsOnRangeLength = false
    /// How far back its points reach, whatever the board's range.
    public var ownRange: Duration?
    /// The names by which its series say which of several queries they are from.
    public var queries: [String] = []
    /// What to say beside some of its figures.
    public var caveat: Caveat?
    /// Whom to name on every widget that shows its data.
    public var credit: Credit?
    /// Whether each of its `items` has a `level` that speaks for a widget that shows it.
    public var rowsHaveLevels = false
    /// Whether each of its `items` has in `date` when it was last heard of, and goes stale by that.
    public var rowsAge = false
    /// Whether each of its `items` names in `origin` the source that it is from.
    package var rowsHaveOrigins = false
    /// Whether its rows are about the present whatever their dates, so that no range leaves any out.
    public var isOfPresent = false
    /// Whether its value is a ``Picture``.
    package var holdsPicture = false
    /// Whether its last value is stored, to be shown after a restart.
    public var isStored = true
    /// The longest wait after a failure, where trying again costs the other side next to nothing.
    public var longestBackOff: Duration?
    /// Whether its value tells how long the other side took, which a pause of this server would falsify.
    public var measuresTime = false
    /// How many more attempts one fetch may make, and the longest wait before each.
    public var retries = (count: 0, wait: Duration.zero)
    /// The job whose calls it follows, and the longest that may pass between two.
    var heartbeat: (key: String, period: Duration)?
    /// What its keys say of its columns.
    public var columns = ColumnOptions()

    /// Knows nothing in particular.
    public init() {}
}

extension SourceTraits {
    /// Sets some, as in `SourceTraits { $0.units = ["charge": "percent"] }`.
    public init(_ describe: (inout SourceTraits) -> Void) {
        self.init()
        describe(&self)
    }

    /// Nil unless its source gives series, and the value has them.
    package func series(in value: JSON?) -> [JSON]? { holdsSeries ? value?.first(of: "items", "series")?.array : nil }
}
