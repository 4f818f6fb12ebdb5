import Synchronization
import VitrineLoop
import VitrineRx
import VitrineSupport

/// Notices that files have changed, however that came about.
///
/// It asks for each file's status again and again. Unlike inotify, that sees through renames, swapped links at any
/// depth, bind mounts and network file systems. One thread looks at all the files of one file system, so a dead mount
/// holds up only its own.
package final class FileWatcher {
    private enum FileState: Equatable {
        /// Nil if there is no such file.
        case seen(FileVersion?)
        case noAnswer
    }

    /// Files that stand or fall together. Until a file has been seen, only its folder says which those are.
    private enum Group: Hashable {
        case device(UInt)
        case folder(String?)
    }

    private final class Watch {
        let path: String
        let report: (FileState) -> Void
        var group: Group
        var state: FileState?
        var isHanging = false

        init(path: String, report: @escaping (FileState) -> Void) {
            (self.path, self.report) = (path, report)
            group = .folder(FileLook.folders(above: path).first { _ in true })
        }

        func note(_ new: FileState) {
            guard new != state else { return }
            state = new
            report(new)
        }
    }

    private static let shortestPeriod = Duration.milliseconds(200)
    /// With more than 400 files, each is looked at less often.
    private static let periodForEachFile = Duration.microseconds(500)
    /// One file that hangs may be a link to a dead mount. This many say that the whole group is dead.
    private static let mostHanging = 3

    private let loop: EventLoop
    private let patience: Duration
    private let look: @Sendable (String) -> FileLook
    private let threads = TurnQueue(width: 4)
    private var watches: [ObjectIdentifier: Watch] = [:]
    private var busyGroups: Set<Group> = []
    private var hanging: [Group: Int] = [:]
    private let timer = SerialDisposable()

    package convenience init(loop: EventLoop) { self.init(loop: loop, patience: .seconds(5), look: FileLook.init) }

    init(loop: EventLoop, patience: Duration, look: @escaping @Sendable (String) -> FileLook) {
        (self.loop, self.patience, self.look) = (loop, patience, look)
    }

    /// Signals each edit, replacement, removal and return of the file since this call, which blocks for its one look.
    package func changes(of path: String) -> Observable<Void> {
        states(of: path).filter { $0 != .noAnswer }.startWith(.seen(FileLook(at: path).version))
            .distinctUntilChanged().skip(1).map { _ in }
    }

    /// Signals when any of those files is no longer as it was. It does not block.
    package func changes(since snapshot: FileSnapshot) -> Observable<Void> {
        .merge(
            snapshot.versions.map { path, version in
                states(of: path).filter { $0 != .noAnswer && $0 != .seen(version) }.map { _ in }
            })
    }

    /// Signals the first look too, and a mount that stops or starts answering. A reader of these misses nothing.
    func occasionsToRead(_ path: String) -> Observable<Void> { states(of: path).map { _ in } }

    private func states(of path: String) -> Observable<FileState> {
        .create { [self] observer in
            let watch = Watch(path: path, report: observer.onNext)
            watches[ObjectIdentifier(watch)] = watch
            planRound(after: .zero)
            return Disposables.create { self.watches[ObjectIdentifier(watch)] = nil }
        }
    }

    private func planRound(after delay: Duration) {
        timer.disposable = loop.schedule(after: delay) { [weak self] in self?.beginRound() }
    }

    private func beginRound() {
        guard !watches.isEmpty else { return }
        planRound(after: max(Self.shortestPeriod, Self.periodForEachFile * watches.count))
        for (group, members) in Dictionary(grouping: watches.values.filter { !$0.isHanging }, by: \.group) {
            if hanging[group, default: 0] >= Self.mostHanging {
                for watch in members { watch.note(.noAnswer) }
            } else if busyGroups.insert(group).inserted {
                let looking = Observable.deferred { [self] in look(at: members, in: group) }
                _ = threads.admit(looking, for: Self.shortestPeriod, on: loop).subscribe()
            }
        }
    }

    /// A file that does not answer is left to its thread, and the next round goes on without it.
    private func look(at members: [Watch], in group: Group) -> Observable<Void> {
        let (paths, place) = (members.map(\.path), Cursor())
        var culprit: Watch?
        let deadline = loop.schedule(after: patience) { [self] in
            culprit = members[place.index.load(ordering: .relaxed)]
            culprit?.isHanging = true
            culprit?.note(.noAnswer)
            hanging[group, default: 0] += 1
            busyGroups.remove(group)
        }
        let looks = DiskLane(loop: loop).run { [look] in
            paths.enumerated().map { index, path in
                place.index.store(index, ordering: .relaxed)
                return look(path)
            }
        }
        // If no thread can be had, the readers are sent to find that out and say so.
        return looks.do(onError: { _ in for watch in members { watch.note(.noAnswer) } }).catchAndReturn([])
            .asObservable().map { [self] looks in
                deadline.dispose()
                guard let culprit else {
                    busyGroups.remove(group)
                    for (watch, look) in zip(members, looks) { take(look, for: watch) }
                    return
                }
                culprit.isHanging = false
                hanging[group] = hanging[group].flatMap { $0 > 1 ? $0 - 1 : nil }
            }
    }

    private func take(_ look: FileLook, for watch: Watch) {
        watch.group = look.device.map(Group.device) ?? watch.group
        // Thousands may have changed, so each gets a timer, of which the loop runs only so many at once.
        if watch.state != .seen(look.version) { _ = loop.schedule(after: .zero) { watch.note(.seen(look.version)) } }
    }
}

/// Which of its files a thread is looking at.
private final class Cursor: Sendable {
    let index = Atomic(0)
}
