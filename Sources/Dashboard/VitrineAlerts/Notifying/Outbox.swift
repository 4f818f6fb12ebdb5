import VitrineConfig
import VitrineRx
import VitrineStore
import VitrineSupport

/// Keeps a courier for each notifier, so that none waits for another.
package final class Outbox {
    /// How one notifier is doing. The counts are this node's, since it started.
    package struct Status: Equatable {
        package let name: String
        package let waiting: Int
        /// Why its last attempt failed.
        package let failure: String?
        package let sent: Int
        package let failed: Int
        package let dropped: Int
    }

    /// Emits when a status may have changed.
    package var changes: Observable<Void> { changed.asObservable() }

    private let journal: AlertJournal
    private let store: any Store
    private let context: NotifierContext
    private let log: Log
    private var couriers: [Courier] = []
    private var isOnDuty = false
    private let surroundings = BehaviorRelay(value: (origin: Notice.Origin.nowhere, redactor: Redactor()))
    private let changed = PublishRelay<Void>()
    private let disposeBag = DisposeBag()

    init(journal: AlertJournal, store: any Store, isSender: Observable<Bool>, context: NotifierContext, log: Log) {
        (self.journal, self.store, self.context, self.log) = (journal, store, context, log)
        isSender.subscribe(with: self) { outbox, isOnDuty in
            outbox.isOnDuty = isOnDuty
            for courier in outbox.couriers { courier.setOnDuty(isOnDuty) }
        }
        .disposed(by: disposeBag)
    }

    package var origin: Notice.Origin { surroundings.value.origin }

    package var statuses: [Status] {
        couriers.map {
            Status(
                name: $0.name, waiting: $0.waitingCount, failure: $0.failure, sent: $0.counts.sent,
                failed: $0.counts.failed, dropped: $0.counts.dropped)
        }
    }

    /// A notifier whose keys have changed tries again at once.
    func apply(_ notifiers: [ConfigEntry<NotifierDefinition>], from origin: Notice.Origin, redactor: Redactor) {
        surroundings.accept((origin, redactor))
        couriers = notifiers.map { entry in
            couriers.first { $0.name == entry.name && $0.definition.fingerprint == entry.value.fingerprint }
                ?? Courier(
                    entry.name, entry.value, journal: journal, store: store, context: context, log: log,
                    surroundings: { [surroundings] in surroundings.value },
                    didChange: { [changed] in changed.accept(()) })
        }
        for courier in couriers { courier.setOnDuty(isOnDuty) }
        changed.accept(())
    }
}

extension Notice.Origin {
    fileprivate static var nowhere: Self { Self(title: "", url: "", zone: .utc) }
}
