import Glibc
import VitrineAlerts
import VitrineConfig
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// Reads the configuration again when its file, or one that it names, changes, or on SIGHUP. A broken file changes nothing.
final class ConfigurationReloader {
    /// What kept the last reload from counting. Empty after one that did.
    let errors = PublishRelay<[String]>()

    private let source: ConfigurationSource
    private let registry: Registry
    private let notifiers: NotifierRegistry
    private let files: FileWatcher
    private let loop: EventLoop
    private let log: Log
    private let edits: Observable<Void>
    private let snapshots = BehaviorRelay(value: FileSnapshot())
    private let ownSnapshots = BehaviorRelay(value: FileSnapshot())
    private var remotes: RemoteDashboards?
    /// The last file that was good, and what was read with it.
    private var current: (loader: ConfigurationLoader, texts: [DashboardText], files: OwnFiles)?
    private var hasFile = false
    /// By their origins.
    private var lastGood: [String: [UInt8]] = [:]
    private var logged: Set<String> = []

    init(
        source: ConfigurationSource, registry: Registry, notifiers: NotifierRegistry, files: FileWatcher,
        loop: EventLoop, log: Log
    ) {
        (self.source, self.registry, self.notifiers) = (source, registry, notifiers)
        (self.files, self.loop, self.log) = (files, loop, log)
        // Watching begins before reading, so that no save falls between the two.
        edits = files.changes(of: source.path)
    }

    func first() throws -> LoadedConfiguration {
        let file = try source.read()
        let loader = source.loader(for: file, registry: registry, notifiers: notifiers)
        hasFile = file.name == source.path
        let found = try DashboardFiles(for: loader)
        snapshots.accept(found.snapshot)
        let loaded = try read(loader, found.texts)
        let own = OwnFiles(loaded.value.servedFiles)
        ownSnapshots.accept(own.snapshot)
        return try adopt(loaded, from: loader, found.texts, own)
    }

    /// `first`, with the dashboards that an earlier run has kept, and then each new configuration.
    func watch(after first: LoadedConfiguration, remotes: RemoteDashboards) -> Observable<LoadedConfiguration> {
        self.remotes = remotes
        remotes.follow(first.value.grafana?.remotes ?? [], redactor: first.redactor)
        let restored = first.value.grafana?.remotes.isEmpty == false ? try? loadAgain() : nil
        let hangUps = Observable<Void>.create { [loop] observer in loop.onSignal(SIGHUP) { observer.onNext(()) } }
        let named = [snapshots, ownSnapshots].map { $0.flatMapLatest(files.changes(since:)) }
        let reloads = Observable.merge([edits, hangUps] + named)
            // An editor that saves by deleting and writing should not be caught in between.
            .debounce(.milliseconds(100), scheduler: loop)
            .flatMapLatest { [self] in reporting(reload()) }
        let arrivals = remotes.changes.debounce(.milliseconds(100), scheduler: loop)
            .flatMap { [self] in reporting(.deferred { try self.loadAgain().map(Single.just) ?? .never() }) }
        return Observable.merge(reloads, arrivals).startWith(restored ?? first)
    }

    private func reload() -> Single<LoadedConfiguration> {
        loop.ownThreads.offload { [source, hasFile] in try source.read(needsFile: hasFile) }.flatMap { [self] file in
            let loader = source.loader(for: file, registry: registry, notifiers: notifiers)
            return loop.ownThreads.offload { [paths = loader.grafana?.paths ?? []] in DashboardFiles(at: paths) }
                .flatMap { [self] in try load(loader, $0) }
                .do(onSuccess: { [self] _ in
                    hasFile = file.name == source.path
                    log.info("Reloaded \(hasFile ? source.path : "the dashboards").")
                    errors.accept([])
                })
        }
    }

    private func load(_ loader: ConfigurationLoader, _ found: DashboardFiles) throws -> Single<LoadedConfiguration> {
        snapshots.accept(found.snapshot)
        let loaded = try read(loader, found.texts)
        let wanted = loaded.value.servedFiles
        guard !wanted.isEmpty else {
            ownSnapshots.accept(FileSnapshot())
            return .just(try adopt(loaded, from: loader, found.texts, OwnFiles()))
        }
        // A remote dashboard may arrive meanwhile, so it is read again.
        return loop.ownThreads.offload { OwnFiles(wanted) }.map { [self] files in
            ownSnapshots.accept(files.snapshot)
            return try adopt(try read(loader, found.texts), from: loader, found.texts, files)
        }
    }

    private func loadAgain() throws -> LoadedConfiguration? {
        try current.map { try adopt(try read($0.loader, $0.texts), from: $0.loader, $0.texts, $0.files) }
    }

    private func read(_ loader: ConfigurationLoader, _ texts: [DashboardText]) throws -> LoadedConfiguration {
        let own = texts.map { text in
            var text = text
            text.lastGood = lastGood[text.origin]
            return text
        }
        let wanted = loader.grafana?.remotes ?? []
        return try loader.load(own + wanted.map { remotes?.text(of: $0) ?? DashboardText(of: $0) })
    }

    private func adopt(
        _ read: LoadedConfiguration, from loader: ConfigurationLoader, _ texts: [DashboardText], _ files: OwnFiles
    ) throws -> LoadedConfiguration {
        var loaded = read
        loaded.ownFiles = try files.checked(for: loader.file.name)
        current = (loader, texts, files)
        let wanted = loader.grafana?.remotes ?? []
        lastGood = Dictionary(loaded.imports.compactMap { one in one.shown.map { (one.text.origin, $0) } }) { $1 }
        remotes?.follow(wanted, redactor: loaded.redactor)
        for remote in wanted { remotes?.keep(lastGood[DashboardText(of: remote).origin], of: remote) }
        report(on: loaded)
        return loaded
    }

    /// Only what the last report did not say.
    private func report(on loaded: LoadedConfiguration) {
        let warnings = loaded.warnings + loaded.imports.filter { $0.failure != nil }.compactMap(\.report.first)
        let summary = "Grafana: \(loaded.imports.summary). `vitrine check` lists what is left out."
        for line in warnings where !logged.contains(line) { log.warning(line) }
        if loaded.value.grafana != nil, !logged.contains(summary) { log.info(summary) }
        logged = Set(warnings + [summary])
    }

    private func reporting(_ attempt: Single<LoadedConfiguration>) -> Observable<LoadedConfiguration> {
        attempt.asObservable().catch { [source, log, errors] error in
            log.warning("\(source.path) was not reloaded, and the last good configuration keeps running:")
            let lines = (error as? ConfigErrors)?.lines ?? ["\(error)"]
            for line in lines { log.info(line) }
            errors.accept(lines)
            return .empty()
        }
    }
}
