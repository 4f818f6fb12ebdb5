import Testing
import VitrineJSON
import VitrineSources

struct FileSourceTests {
    let real: RealSources

    init() throws { real = try RealSources() }

    @Test(arguments: [
        "cp -p data/v new && printf 2 1<> data/v && touch -r new data/v", "printf 2 > new && mv new data/v",
        "mkdir second && printf 2 > second/v && ln -s second link && mv -T link data",
    ])
    func aChangeIsNoticedHoweverItWasMade(change: String) throws {
        try real.shell("mkdir first && printf 1 > first/v && ln -s first data")
        let source = try real.source("type: file, path: data/v")
        _ = source.keepFresh()
        try real.loop.wait { source.reading.value == 1 }
        try real.shell(change)
        try real.loop.wait { source.reading.value == 2 }
        #expect(source.staleAfter == nil)
    }

    @Test func aFileThatGoesKeepsItsValueUntilItReturns() throws {
        try real.write("a,b\n1,2\n", to: "t.csv")
        let source = try real.source("type: file, path: t.csv")
        _ = source.keepFresh()
        try real.loop.wait { source.reading.value != nil }
        try real.shell("mv t.csv away")
        try real.loop.wait { source.reading.error == "The file t.csv cannot be read: no such file or directory." }
        #expect(source.reading.value == [["a": 1, "b": 2]])
        try real.shell("mv away t.csv")
        try real.loop.wait { source.reading.error == nil }
    }

    @Test func aValueIsAsOldAsItsFile() throws {
        try real.shell("echo 1 > v && touch -d @1700000000 v")
        let source = try real.source("type: file, path: v")
        _ = source.keepFresh()
        try real.loop.wait { source.reading.value != nil }
        #expect(source.reading.time == 1_700_000_000_000)
    }

    @Test func aFileFromTheFutureAgesThoughItIsReadAgainAndAgain() throws {
        try real.shell("echo 1 > v && touch -d '+2 hours' v")
        let source = try real.source("type: file, path: v, every: 100ms")
        var times: Set<Int> = []
        _ = (source.keepFresh(), source.readings.compactMap(\.time).subscribe(onNext: { times.insert($0) }))
        try real.loop.wait { source.figures.fetches > 2 }
        #expect(times.count == 1)
    }

    @Test func everyReadsAKernelFileThatShowsNoChange() throws {
        let source = try real.source("type: file, path: /proc/uptime, format: text, every: 100ms")
        var values: Set<JSON?> = []
        _ = (source.keepFresh(), source.readings.subscribe(onNext: { values.insert($0.value) }))
        try real.loop.wait { values.count > 3 }
        #expect(source.figures.failures == 0)
    }

    @Test(arguments: [
        ("mkfifo v", "it is not a regular file"), ("mkdir v", "it is not a regular file"),
        ("truncate -s 17M v", "it is larger than 16 MiB"),
    ])
    func whatCannotBeReadSaysWhy(making: String, cause: String) throws {
        try real.shell(making)
        #expect(try real.failure("type: file, path: v") == "The file v cannot be read: \(cause).")
    }

    @Test func theWatcherSignalsAnEditThatComesBeforeTheLoopHasRun() throws {
        var count = 0
        let changes = FileWatcher(loop: real.loop).changes(of: real.folder + "/v")
        try real.write("1", to: "v")
        _ = changes.subscribe(onNext: { count += 1 })
        try real.loop.wait { count > 0 }
        #expect(count == 1)
    }
}
