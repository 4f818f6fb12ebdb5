import Glibc
import VitrineConfig
import VitrineDashboard
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// Reads the configuration again when its file changes or on SIGHUP. A broken file changes nothing.
struct ConfigurationReloader {
    let source: ConfigurationSource
    let registry: Registry
    let files: FileWatcher
    let loop: EventLoop
    let log: Log

    func watch() -> Observable<(value: Configuration, redactor: Redactor)> {
        let hangUps = Observable<Void>.create { observer in loop.onSignal(SIGHUP) { observer.onNext(()) } }
        return Observable.merge(files.changes(of: source.path), hangUps)
            // An editor that saves by deleting and writing should not be caught in between.
            .debounce(.milliseconds(100), scheduler: loop)
            .flatMapLatest { [source] in
                loop.ownThreads.offload { try ConfigFile(path: source.path) }
                    .map { try source.decode($0, registry: registry) }
                    .do(onSuccess: { _ in log.info("Reloaded \(source.path).") }, onError: report)
                    .asObservable().catch { _ in .empty() }
            }
    }

    private func report(_ error: any Error) {
        log.warning("\(source.path) was not reloaded, and the last good configuration keeps running:")
        for line in (error as? ConfigErrors)?.lines ?? ["\(error)"] { log.info(line) }
    }
}
