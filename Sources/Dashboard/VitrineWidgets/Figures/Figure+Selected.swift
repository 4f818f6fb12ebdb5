import VitrineFormats

extension Figure {
    /// One figure, or one for each series of a query.
    public struct Selected: Selection {
        /// A row for each figure, with the columns `name` and `value`, and one for each of the others.
        public var dataset: Dataset
        let format: NumberFormat
        let caption: String?
        let ownLevel: Level
        /// Whether its rows are series, which have names of their own.
        let isOfSeries: Bool
        /// Whether a time range has chosen its rows.
        public let isDated: Bool
        /// Where they were reduced from series, and not picked.
        var source: ReducedSeries?
        /// By name, for those that have one.
        var looks: [String: SeriesLook] = [:]
        var showsNames = false

        /// The series that its figures were reduced from, if they were.
        public var series: [Column] { source?.series ?? [] }

        func look(of row: Int) -> SeriesLook? { dataset.names[row].text.flatMap { looks[$0] } }

        /// Nil if that figure is written as the others are.
        func ownFormat(of row: Int) -> NumberFormat? {
            let (name, isOutdated) = (dataset.names[row].text ?? "", source?.outdated.contains(row) == true)
            guard source?.units[name] != nil || looks[name] != nil || isOutdated || showsNames else { return nil }
            var own = format.overridden(by: looks[name]?.format ?? NumberFormat()).filled(
                from: source?.units[name] ?? dataset.values)
            if showsNames {
                own.mappings.insert(Mapping(match: .numbers([-.infinity ... .infinity]), text: name), at: 0)
            }
            // Green would say that all is well now.
            return isOutdated ? own.withoutColors : own
        }
    }
}
