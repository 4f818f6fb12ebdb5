import Glibc
import Synchronization
import Testing

@testable import VitrineSources

struct FileWatcherTests {
    /// Stands in for a mount that has died: a look at a path with "dead" in it blocks until it is revived.
    private final class Mount: Sendable {
        let isRevived = Atomic(false)
        let blockedThreads = Atomic(0)

        func look(at path: String) -> FileLook {
            if path.contains("dead"), !isRevived.load(ordering: .relaxed) {
                blockedThreads.add(1, ordering: .relaxed)
                while !isRevived.load(ordering: .relaxed) { usleep(1000) }
            }
            return FileLook(at: path)
        }
    }

    let real: RealSources
    private let mount = Mount()

    init() throws { real = try RealSources() }

    /// Counts the occasions to read each file.
    func watch(_ names: [String], patience: Duration) -> () -> [String: Int] {
        let watcher = FileWatcher(loop: real.loop, patience: patience, look: mount.look)
        var counts: [String: Int] = [:]
        for name in names {
            _ = watcher.occasionsToRead("\(real.folder)/\(name)").subscribe(onNext: { counts[name, default: 0] += 1 })
        }
        return { withExtendedLifetime(watcher) { counts } }
    }

    @Test func aChangeAmongManyFilesIsToldToItsOwnWatcherAlone() throws {
        let names = (0..<300).map { "\($0 % 30)/\($0)" }
        let counts = watch(names, patience: .seconds(60))
        try real.loop.wait { counts().count == names.count }
        try real.shell("mkdir 7 && echo 1 > new && mv new 7/37")
        try real.loop.wait { counts()["7/37"] == 2 }
        #expect(counts().values.reduce(0, +) == names.count + 1)
    }

    @Test func aDeadMountCostsAFewThreadsAndHoldsUpNoOtherFile() throws {
        defer { mount.isRevived.store(true, ordering: .relaxed) }
        try real.write("1", to: "mount/dead-0")
        let dead = (0..<50).map { "mount/dead-\($0)" }
        let counts = watch(dead + ["dead-link", "alive"], patience: .milliseconds(300))
        try real.loop.wait { counts().count == dead.count + 2 }
        let before = try #require(counts()["alive"])
        try real.write("1", to: "alive")
        try real.loop.wait { counts()["alive"] != before }
        #expect(mount.blockedThreads.load(ordering: .relaxed) <= 4)

        mount.isRevived.store(true, ordering: .relaxed)
        try real.loop.wait { dead.allSatisfy { counts()[$0] ?? 0 > 1 } }
    }
}
