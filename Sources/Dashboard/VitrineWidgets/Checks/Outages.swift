import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// When each row of each status was down, and why. History has the samples, but rolls them up and keeps no cause.
package final class Outages {
    struct Outage: Codable, Equatable {
        let start: Timestamp
        /// When it was first seen up again.
        var end: Timestamp?
        let cause: String?
    }

    private static let collection = LogCollection.outages.rawValue
    static let mostOfOneRow = 50
    /// So many outages are kept in all. Past that, the rows that have been quiet longest lose theirs.
    private static let most = 10_000

    private let store: any Store
    /// By widget, and then by row; the oldest first.
    private var known: [String: [String: [Outage]]] = [:]
    private var count = 0
    private let changed = KeyedRelay<String, Void>()
    private let disposeBag = DisposeBag()

    package init(store: any Store) {
        self.store = store
        for (key, record) in store.records(in: Self.collection) { take(record, for: key) }
        store.recordChanges(in: Self.collection).subscribe(with: self) { $0.take($1.record, for: $1.key) }
            .disposed(by: disposeBag)
    }

    /// At once, and after each change.
    func follow(row: String, of widget: String) -> Observable<[Outage]> {
        changed.values(for: Self.key(widget, row)).startWith(()).map { [self] in known[widget]?[row] ?? [] }
    }

    /// Every node notes the same samples, and so comes to the same records.
    func note(_ sample: CheckSample, at time: Timestamp, of widget: String) {
        var outages = known[widget]?[sample.row] ?? []
        let isInOutage = outages.last.map { $0.end == nil } ?? false
        guard sample.isDown != isInOutage, time > outages.last.map({ $0.end ?? $0.start }) ?? .min else { return }
        if isInOutage {
            outages[outages.count - 1].end = time
        } else {
            outages.append(Outage(start: time, cause: sample.detail?.cut(to: 200)))
        }
        save(outages.suffix(Self.mostOfOneRow), widget, sample.row)
        guard count > Self.most else { return }
        let all = known.flatMap { widget, rows in rows.map { (widget: widget, row: $0, last: $1.last?.start ?? 0) } }
        for quiet in all.sorted(by: { $0.last < $1.last }) where count > Self.most * 9 / 10 {
            save([], quiet.widget, quiet.row)
        }
    }

    func forget(widget: String) {
        for row in known[widget]?.keys ?? [:].keys { save([], widget, row) }
    }

    private static func key(_ widget: String, _ row: String) -> String {
        JSON.array([.string(widget), .string(row)]).text
    }

    private func save(_ outages: [Outage], _ widget: String, _ row: String) {
        keep(outages, widget, row)
        let record = outages.isEmpty ? nil : try? JSON(encoding: outages)
        _ = store.setRecord(record, for: Self.key(widget, row), in: Self.collection).subscribe(onFailure: { _ in })
    }

    private func take(_ record: JSON?, for key: String) {
        guard let names = try? JSON(parsing: key), let widget = names[0]?.string, let row = names[1]?.string else {
            return
        }
        keep((try? record?.decode([Outage].self)) ?? [], widget, row)
    }

    private func keep(_ outages: [Outage], _ widget: String, _ row: String) {
        count += outages.count - (known[widget]?[row]?.count ?? 0)
        known[widget, default: [:]][row] = outages.isEmpty ? nil : outages
        changed.accept((), for: Self.key(widget, row))
    }
}
