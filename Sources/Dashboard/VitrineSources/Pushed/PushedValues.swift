import VitrineJSON
import VitrineRx
import VitrineStore
import VitrineSupport

/// What has been pushed to each id, as readings. A push shows only once it is stored.
package final class PushedValues {
    package let awaited: AwaitedPushes

    private let store: any Store
    private let arrivals = KeyedRelay<String, Reading>()
    private let refused = PublishRelay<String>()
    private let disposeBag = DisposeBag()

    package init(store: any Store) {
        self.store = store
        awaited = AwaitedPushes(store: store)
        changes.subscribe(onNext: { [weak self] id, reading in
            if reading.value != nil { self?.awaited.end(id) }
            self?.arrivals.accept(reading, for: id)
        })
        .disposed(by: disposeBag)
    }

    /// Every id that has data, sorted.
    package var ids: [String] { store.pushed.ids.sorted() }

    package subscript(id: String) -> Reading? { store.pushed[id].map(Reading.init) }

    /// Each push to any id, in order. An id that is forgotten gives `Reading.none`.
    package var changes: Observable<(id: String, reading: Reading)> {
        store.pushedChanges.map { ($0.id, $0.value.map(Reading.init) ?? .none) }
    }

    /// An id's reading now, which is `Reading.none` if it has no data, and then each later one.
    package func readings(of id: String) -> Observable<Reading> {
        .merge(arrivals.values(for: id), .deferred { [self] in .just(self[id] ?? .none) })
    }

    /// The id of each push that was sound, but could not be stored.
    package var refusals: Observable<String> { refused.asObservable() }

    /// Merges keys into an id's data, `null` removing one. It succeeds once that is stored, or fails with a `StoreError`.
    package func push(_ patch: JSONObject, to id: String, at time: Timestamp) -> Single<Void> {
        store.apply(.merge(id: id, patch: patch, time: time)).do(onError: { [refused] in
            if ($0 as? StoreError)?.kind != .tooLarge { refused.accept(id) }
        })
    }

    package func forget(_ id: String) -> Single<Void> {
        store.apply(.forget(id: id))
    }
}

extension Reading {
    package init(_ stored: StoredValue) {
        self.init(value: stored.value, time: stored.time)
    }
}
