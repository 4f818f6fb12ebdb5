import VitrineFormats

/// What a type of source knows of its values, so that no widget has to know the type.
package struct SourceTraits: Sendable {
    /// A remark beside some figures, for as long as the value's `flag` is true.
    package struct Caveat: Sendable {
        package let flag: FieldPath
        package let fields: [FieldPath]
        package let text: String
    }

    /// Units, by the last step of a field's path.
    package var units: [String: String] = [:]
    /// The figure that a word in a widget's id stands for, as "memory" does in `nas-memory`.
    package var namedFigures: [String: FieldPath] = [:]
    /// The figure to show if nothing names one, and what to call it.
    package var usualFigure: (field: FieldPath, caption: String)?
    /// The field in which the value gives itself a level.
    package var levelField: String?
    /// The field in which the value gives itself a title.
    package var titleField: String?
    /// Whether `value` is only the first of the series in `items` or `series`, whose points end at the present.
    package var holdsSeries = false
    /// Whether its value is about a board's time range, rather than the present.
    package var followsRange = false
    /// Whether it then has points all across that range.
    package var plotsRange = false
    /// Whether its figure for one moment differs from range to range, as a total over the range does.
    package var dependsOnRangeLength = false
    /// How far back its points reach, whatever the board's range.
    package var ownRange: Duration?
    /// The names by which its series say which of several queries they are from.
    package var queries: [String] = []
    package var caveat: Caveat?
    /// Whether its value tells how long the other side took, which a pause of this server would falsify.
    var measuresTime = false
    /// How many more attempts one fetch may make, and the longest wait before each.
    var retries = (count: 0, wait: Duration.zero)
    /// The job whose calls it follows, and the longest that may pass between two.
    var heartbeat: (key: String, period: Duration)?
    /// What its keys say of its columns.
    package var columns = ColumnOptions()

    package init() {}
}

extension SourceTraits {
    package init(_ describe: (inout SourceTraits) -> Void) {
        self.init()
        describe(&self)
    }
}
