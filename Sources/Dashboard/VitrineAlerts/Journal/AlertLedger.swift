import VitrineSupport

/// What the journal's changes add up to.
package struct AlertLedger {
    /// So many of the latest changes are kept whole, and so many of the latest alerts that have ended.
    static let capacity = 5000

    /// Oldest first.
    private(set) var changes: [AlertChange] = []
    /// By widget, and then by row.
    private(set) var open: [String: [String?: Alert]] = [:]
    private(set) var lastEnded: [Alert.Subject: Alert] = [:]
    private(set) var lastEndOfWidget: [String: Timestamp] = [:]

    init(_ changes: [AlertChange]) {
        for change in changes { add(change) }
    }

    mutating func add(_ change: AlertChange) {
        changes.append(change)
        let (alert, widget, row) = (change.alert, change.alert.subject.widget, change.alert.subject.row)
        guard let ended = alert.ended else { return open[widget, default: [:]][row] = alert }
        if open[widget]?[row]?.id == alert.id { open[widget]?[row] = nil }
        if open[widget]?.isEmpty == true { open[widget] = nil }
        (lastEnded[alert.subject], lastEndOfWidget[widget]) = (alert, ended)
    }

    package var lastNumber: Int { changes.last?.number ?? 0 }

    package func openCount(where isCounted: (Alert) -> Bool) -> Int {
        open.values.reduce(0) { $0 + $1.values.count(where: isCounted) }
    }

    package func changes(after number: Int) -> ArraySlice<AlertChange> {
        changes[(changes.lastIndex { $0.number <= number }.map { $0 + 1 } ?? 0)...]
    }

    /// The last change of each open alert, oldest first.
    package var lastOfOpen: [AlertChange] {
        var wanted = Set(open.values.flatMap(\.values).map(\.id))
        return changes.reversed().filter { wanted.remove($0.alert.id) != nil }.reversed()
    }

    /// Those that ended at that time or later, the last to end first.
    package func ended(
        since time: Timestamp, limit: Int = .max, where isWanted: @escaping (Alert) -> Bool = { _ in true }
    ) -> [Alert] {
        Array(
            changes.reversed().lazy.map(\.alert).filter { $0.ended.map { $0 >= time } == true && isWanted($0) }
                .prefix(limit))
    }

    /// The numbers of the changes that nothing needs any more. Each change holds its whole alert, so the last will do.
    func obsolete(forgettingBefore time: Timestamp?) -> Set<Int> {
        let isYoung = { (alert: Alert) in alert.ended.map { $0 >= time ?? .min } ?? true }
        let forgotten = Set(changes.map(\.alert).filter { !isYoung($0) }.map(\.id))
        let recent = changes.suffix(Self.capacity).filter { !forgotten.contains($0.alert.id) }
        let endings = changes.filter { $0.kind == .resolved && isYoung($0.alert) }.suffix(Self.capacity)
        // The very last stays, so that no number is given twice.
        let last = changes.suffix(1)
        return Set(changes.map(\.number)).subtracting((recent + endings + lastOfOpen + last).map(\.number))
    }
}
