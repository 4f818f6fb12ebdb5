import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineStore

/// Polls the dashboards that come from a Grafana's API, and keeps the last good copy of each across restarts.
package final class RemoteDashboards {
    private struct Latest: Equatable {
        var bytes: [UInt8]?
        var failure: String?
    }

    private static let collection = "dashboards"

    private let services: SourceServices
    private let store: any Store
    private let changed = PublishRelay<Void>()
    private var polls: [SourceDefinition: DisposeBag] = [:]
    /// These two are by each one's key.
    private var latest: [String: Latest] = [:]
    private var good: [String: [UInt8]]

    package init(services: SourceServices, store: any Store) {
        (self.services, self.store) = (services, store)
        good = store.records(in: Self.collection).compactMapValues { $0["text"]?.string.map { Array($0.utf8) } }
    }

    /// Signals when one has become another, or has begun or ceased to fail.
    package var changes: Observable<Void> { changed.asObservable() }

    package func text(of remote: GrafanaSettings.Remote) -> DashboardText {
        var text = DashboardText(of: remote)
        (text.bytes, text.failure, text.lastGood) = (
            latest[remote.key]?.bytes, latest[remote.key]?.failure, good[remote.key]
        )
        return text
    }

    /// Polls just these, and forgets any other.
    package func follow(_ remotes: [GrafanaSettings.Remote], redactor: Redactor) {
        let old = polls
        polls = Dictionary(remotes.map { ($0.source, old[$0.source] ?? poll($0, redactor: redactor)) }) { $1 }
        for key in Set(good.keys).union(latest.keys).subtracting(remotes.map(\.key)) {
            (good[key], latest[key]) = (nil, nil)
            write(nil, for: key)
        }
    }

    /// Call it for a copy that is on the wall.
    package func keep(_ bytes: [UInt8]?, of remote: GrafanaSettings.Remote) {
        guard let bytes, bytes != good[remote.key] else { return }
        good[remote.key] = bytes
        write(["text": .string(String(decoding: bytes, as: UTF8.self))], for: remote.key)
    }

    private func poll(_ remote: GrafanaSettings.Remote, redactor: Redactor) -> DisposeBag {
        let (source, bag) = (
            LiveSource(remote.source, services: services, redactor: redactor) { _, _ in }, DisposeBag()
        )
        source.names = [DashboardText(of: remote).origin]
        // The rest of the reply has counts and times that change by themselves.
        source.readings.map { Latest(bytes: $0.value.map { $0["dashboard"] ?? $0 }?.bytes, failure: $0.error) }
            .distinctUntilChanged().filter { $0 != Latest() }
            .subscribe(with: self) { owner, latest in
                owner.latest[remote.key] = latest
                owner.changed.accept(())
            }.disposed(by: bag)
        Disposables.create(source.keepFresh(), Disposables.create(with: source.stop)).disposed(by: bag)
        return bag
    }

    /// The store logs a failure itself, and the wall shows the dashboard all the same.
    private func write(_ record: JSON?, for key: String) {
        _ = store.setRecord(record, for: key, in: Self.collection).subscribe(onFailure: { _ in })
    }
}
