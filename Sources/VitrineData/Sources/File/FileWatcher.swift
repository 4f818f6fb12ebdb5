import VitrineLoop
import VitrineRx

/// Notices that a file has changed, however that came about.
///
/// It asks for the file's status a few times a second. Unlike inotify, that sees through renames, swapped links at any
/// depth, bind mounts and network file systems.
package struct FileWatcher {
    /// What tells one state of a file from another. No program can set the time of the last status change back.
    private struct Version: Equatable {
        let identity: [UInt]
        let contents: [Int]

        init?(of path: String) {
            guard let status = Files.status(path) else { return nil }
            identity = [status.st_dev, status.st_ino]
            contents = [status.st_size] + [status.st_mtim, status.st_ctim].flatMap { [$0.tv_sec, $0.tv_nsec] }
        }
    }

    private static let period = RxTimeInterval.milliseconds(200)

    private let loop: EventLoop

    package init(loop: EventLoop) {
        self.loop = loop
    }

    /// Signals each edit, replacement, removal and return of the file from now on.
    package func changes(of path: String) -> Observable<Void> {
        versions(of: path).skip(1)
    }

    /// Signals the first look too. Whoever reads the file on each signal can miss no change.
    func versions(of path: String) -> Observable<Void> {
        let look = DiskLane(loop: loop).run { Version(of: path) }.asObservable().catch { _ in .empty() }
        return Observable<Int>.timer(.seconds(0), period: Self.period, scheduler: loop)
            .flatMapFirst { _ in look }
            .distinctUntilChanged()
            .map { _ in }
    }
}
