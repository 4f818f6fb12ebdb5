import VitrineConfig
import VitrineFormats
import VitrineRx

/// A source that is made of other named sources, which go on running by their own schedules.
public protocol CompositeSource: Source {
    /// The names of those sources, which the configuration must have.
    var memberNames: [Located<String>] { get }

    /// As for a ``StreamingSource``. `members` are in the order of their names.
    func updates(from members: [LiveSource], in context: SourceContext) -> Observable<Single<Reading>>
}

extension SourceTraits {
    /// What holds for rows that are taken from all of those.
    init(joining all: [SourceTraits]) {
        self.init()
        for traits in all {
            units.merge(traits.units) { first, _ in first }
            columns = columns.filled(from: traits.columns)
        }
        rowsHaveOrigins = true
        rowsHaveLevels = all.contains(where: \.rowsHaveLevels)
        rowsAge = !all.isEmpty && all.allSatisfy(\.rowsAge)
        isOfPresent = all.contains(where: \.isOfPresent)
        followsRange = !all.isEmpty && all.allSatisfy(\.followsRange)
        dependsOnRangeLength = all.contains(where: \.dependsOnRangeLength)
        credit = all.lazy.compactMap(\.credit).first
    }
}
