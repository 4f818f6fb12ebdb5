import VitrineFormats
import VitrineJSON

/// One viewer's sort, filter and page.
struct TableQuery: Equatable, Sendable {
    struct Sort: Equatable, Sendable {
        let column: FieldPath
        let isDescending: Bool
    }

    var sort: Sort?
    var filter = ""
    var page = 1
    /// The zone in which the viewer sees times, if that is not the wall's.
    var zone: Zone?
}
