import VitrineFormats
import VitrineJSON

/// One viewer's sort, filter and page.
struct TableQuery: Equatable, Sendable {
    struct Sort: Hashable, Sendable {
        let column: FieldPath
        let isDescending: Bool
    }

    var sort: Sort?
    var filter = ""
    var page = 1
    /// The zone in which the viewer sees times, if that is not the wall's.
    var zone: Zone?

    var arrangement: TableArrangement {
        let words = Set(filter.lowercased().split(whereSeparator: \.isWhitespace)).map(String.init).sorted()
        return TableArrangement(sort: sort, words: words, zone: words.isEmpty ? nil : zone)
    }
}

/// What decides which rows there are and in which order, and so what viewers can have in common.
struct TableArrangement: Hashable, Sendable {
    let sort: TableQuery.Sort?
    /// Those of the filter, in lower case.
    let words: [String]
    let zone: Zone?
}
