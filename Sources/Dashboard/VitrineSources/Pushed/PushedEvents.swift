import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// Keeps each push to the ids that charts mark, such as a deploy, with its time and its words.
package final class PushedEvents {
    private static let collection = "events"
    private static let mostOfOneID = 200

    private let pushed: PushedValues
    private let store: any Store
    /// For each id that is marked, its data before the next push.
    private var watched: [String: JSON] = [:]
    private var zone = Zone.utc
    private let disposeBag = DisposeBag()

    package init(_ pushed: PushedValues, store: any Store) {
        (self.pushed, self.store) = (pushed, store)
        pushed.changes.subscribe(with: self) { $0.receive($1.reading, for: $1.id) }.disposed(by: disposeBag)
    }

    /// The last push to an id that is new here becomes its first event. `zone` is that of times written without one.
    package func watch(_ ids: Set<String>, in zone: Zone) {
        let new = ids.subtracting(watched.keys)
        (watched, self.zone) = (watched.filter { ids.contains($0.key) }, zone)
        for id in new {
            watched[id] = [:]
            if let reading = pushed[id] { receive(reading, for: id) }
        }
    }

    /// `{"time", "text"}`, the oldest first; and again after each change.
    package func events(of ids: [String]) -> Observable<[JSON]> {
        store.recordChanges(in: Self.collection).filter { ids.contains(Self.id(in: $0.key)) }.map { _ in }.startWith(())
            .map { [store] in Self.records(of: ids, in: store).map(\.value) }
    }

    private func receive(_ reading: Reading, for id: String) {
        let before = watched[id]
        if before != .none { watched[id] = reading.value ?? [:] }
        guard let value = reading.value, let pushedAt = reading.time else { return prune(id, to: 0) }
        guard let before else { return }
        // Pushes are merged, so what an earlier one said is still there.
        let fresh = { (key: String) in value[key] == before[key] ? JSON?.none : value[key] }
        let keys = ["text", "value", "title"]
        let words = keys.lazy.compactMap(fresh).first ?? keys.lazy.compactMap { value[$0] }.first
        let given = fresh("time").flatMap {
            Records([["time": $0]], zone: zone).column("time", for: .dates)[0].position
        }
        let event: JSON = [
            "time": .number(given ?? Double(pushedAt)), "text": .string((words?.wholeText ?? id).cut(to: 200)),
        ]
        // Every node hears of the push, and only one of them adds it.
        _ = store.addRecord(event, for: "\(id) \(pushedAt) \(stableHash(of: value.bytes))", in: Self.collection)
            .subscribe(onSuccess: { [weak self] in self?.prune(id, to: Self.mostOfOneID) }, onFailure: { _ in })
    }

    private func prune(_ id: String, to count: Int) {
        for (key, _) in Self.records(of: [id], in: store).dropLast(count) {
            _ = store.setRecord(nil, for: key, in: Self.collection).subscribe(onFailure: { _ in })
        }
    }

    private static func records(of ids: [String], in store: any Store) -> [(key: String, value: JSON)] {
        store.records(in: collection).filter { ids.contains(id(in: $0.key)) }
            .sorted { ($0.value["time"]?.double ?? 0, $0.key) < ($1.value["time"]?.double ?? 0, $1.key) }
    }

    private static func id(in key: String) -> String { String(key.prefix { $0 != " " }) }
}
