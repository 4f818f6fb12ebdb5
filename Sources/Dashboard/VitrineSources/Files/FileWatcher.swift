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

    private enum FileState: Equatable {
        /// Nil if there is no such file.
        case seen(Version?)
        case noAnswer
    }

    private static let period = RxTimeInterval.milliseconds(200)
    private static let patience = RxTimeInterval.seconds(5)

    private let loop: EventLoop

    package init(loop: EventLoop) {
        self.loop = loop
    }

    /// Signals each edit, replacement, removal and return of the file since this call, which blocks for its one look.
    package func changes(of path: String) -> Observable<Void> {
        states(of: path).filter { $0 != .noAnswer }.startWith(.seen(Version(of: path)))
            .distinctUntilChanged().skip(1).map { _ in }
    }

    /// Signals the first look too, and a mount that stops or starts answering. A reader of these misses nothing.
    func occasionsToRead(_ path: String) -> Observable<Void> {
        states(of: path).distinctUntilChanged().map { _ in }
    }

    private func states(of path: String) -> Observable<FileState> {
        let look = DiskLane(loop: loop).run { FileState.seen(Version(of: path)) }
            .timeout(Self.patience, scheduler: loop)
            .catchAndReturn(.noAnswer)
        return Observable<Int>.timer(.seconds(0), period: Self.period, scheduler: loop).flatMapFirst { _ in look }
    }
}
