import Testing
import VitrineJSON
import VitrineRx

@testable import VitrineStore

@Suite struct SQLiteStoreTests {
    let sandbox = Sandbox()

    @Test func pushesMergeTheirKeysInPlaceAndNullRemovesOne() throws {
        let store = try SQLiteStore(VirtualWorld().database)
        try store.push(["a": 1, "b": 2, "c": ["x": 1]], to: "w", at: 10).now()
        try store.push(["d": 4, "c": ["y": .null], "a": .null, "absent": .null], to: "w", at: 20).now()
        #expect(store.pushed["w"]?.value.text == #"{"b":2,"c":{"y":null},"d":4}"#)
        #expect(store.pushed["w"]?.time == 20)
    }

    @Test func aPushShowsOnlyOnceStoredAndBeforeItIsAcknowledged() throws {
        let store = try SQLiteStore(sandbox.open())
        var steps: [String] = []
        let watching = store.pushedChanges.subscribe(onNext: { steps.append("changed \($0.id)") })
        _ = store.push(["a": 1], to: "w").subscribe { _ in steps.append("acknowledged") }
        #expect(store.pushed["w"] == nil)
        #expect(steps.isEmpty)
        sandbox.loop.run { steps.count == 2 }
        #expect(steps == ["changed w", "acknowledged"])
        watching.dispose()
    }

    @Test func pushesThatQueueUpShareOneCommitAndAreEachSeenInOrder() throws {
        let database = try sandbox.open()
        let store = try SQLiteStore(database)
        var seen: [Int?] = []
        let watching = store.pushedChanges.subscribe(onNext: { seen.append($0.value?.value["n"]?.int) })
        _ = sandbox.results(of: (0..<100).map { store.push(["n": .integer($0)], to: "w") })
        #expect(seen == Array(0..<100))
        #expect(database.commits.stored == 2)
        watching.dispose()
    }

    @Test func aRefusedPushAmongConcurrentOnesLeavesNoTrace() throws {
        let store = try SQLiteStore(sandbox.open())
        let patches: [JSONObject] = [["a": 1], ["b": filler(600_000)], ["a": 2, "c": filler(600_000)], ["d": 4]]
        let results = sandbox.results(of: patches.map { store.push($0, to: "w") })
        #expect(results.map(\.refusal) == [nil, nil, .tooLarge, nil])
        #expect(store.pushed["w"]?.value.object?.keys == ["a", "b", "d"])
        #expect(store.pushed["w"]?.value["a"] == 1)
    }

    @Test func anIDHoldsExactlyOneMebibyte() throws {
        let store = try SQLiteStore(VirtualWorld().database)
        let room = (1 << 20) - #"{"a":""}"#.utf8.count
        try store.push(["a": filler(room)], to: "w").now()
        #expect(Result { try store.push(["a": filler(room + 1)], to: "w").now() }.refusal == .tooLarge)
    }

    @Test func theLimitOnIDsCountsThoseNotYetStoredAndForgettingMakesRoom() throws {
        let store = try SQLiteStore(sandbox.open())
        let results = sandbox.results(of: (0...10_000).map { store.push(["n": 1], to: "w\($0)") })
        #expect(results.compactMap(\.refusal) == [.full])
        let later = [store.push(["n": 2], to: "w0"), store.apply(.forget(id: "w1")), store.push(["n": 1], to: "new")]
        #expect(sandbox.results(of: later).compactMap(\.refusal).isEmpty)
        #expect(store.pushed.ids.count == 10_000)
    }

    @Test func theLimitOnAllDataRefusesGrowthButNotReplacement() throws {
        var limits = PushLedger.Limits()
        limits.bytesInAll = 1000
        let store = try SQLiteStore(sandbox.open(), limits: limits)
        let results = sandbox.results(of: ["a", "b", "c", "b"].map { store.push(["x": filler(400)], to: $0) })
        #expect(results.map(\.refusal) == [nil, nil, .full, nil])
        #expect(store.pushed.bytes == 816)
    }

    @Test func aPushAfterAForgetInTheSameCommitStartsAfresh() throws {
        let store = try SQLiteStore(sandbox.open())
        _ = sandbox.results(of: [
            store.push(["a": 1], to: "w"), store.apply(.forget(id: "w")), store.push(["b": 2], to: "w"),
        ])
        #expect(store.pushed["w"]?.value == ["b": 2])
    }

    @Test func aFullDiskRefusesPushesWithOneWarningWhileReadingGoesOn() throws {
        let database = try sandbox.open()
        let store = try SQLiteStore(database)
        try sandbox.value(of: store.push(["a": 1], to: "w"))
        try database.connection.run(script: "PRAGMA max_page_count = 20")

        let results = sandbox.results(of: (0..<3).map { _ in store.push(["big": filler(200_000)], to: "w") })
        #expect(results.map(\.refusal) == [.full, .full, .full])
        #expect(sandbox.logged.count == 1)
        #expect(sandbox.logged.first?.hasPrefix("warning: the data folder's disk is full") == true)
        #expect(try sandbox.value(of: History(database).latest(of: "w", limit: 1)) == [])

        try sandbox.value(of: store.push(["b": 2], to: "w"))
        #expect(store.pushed["w"]?.value == ["a": 1, "b": 2])
    }

    @Test func recordsChangeOnAFullDiskAndOutlastACrashAndALaterChange() throws {
        let refusal =
            "CREATE TEMP TRIGGER fill BEFORE %@ ON records BEGIN INSERT INTO pushed VALUES ('x', json_quote(hex(zeroblob(99999))), 0); END"
        do {
            let database = try sandbox.open()
            let store = try SQLiteStore(database)
            try sandbox.value(of: store.setRecord(1, for: "revoked", in: "c"))
            try database.connection.run(script: "PRAGMA max_page_count = 1")
            try database.connection.run(script: refusal.replacing("%@", with: "DELETE"))
            let changes = [
                store.setRecord(nil, for: "revoked", in: "c"), store.setRecord(2, for: "new", in: "c"),
                store.addRecord(3, for: "new", in: "c"), store.setRecord(filler(300_000), for: "huge", in: "c"),
            ]
            #expect(changes.flatMap { sandbox.results(of: [$0]) }.map(\.refusal) == [nil, nil, nil, .full])
            #expect((store.records(in: "c"), database.commits.stored) == (["new": 2], 1))
        }
        do {
            let store = try SQLiteStore(sandbox.open())
            #expect(store.records(in: "c") == ["new": 2])
            try sandbox.value(of: store.setRecord(4, for: "new", in: "c"))
        }
        #expect(try SQLiteStore(sandbox.open()).records(in: "c") == ["new": 4])
    }

    @Test func aLargeReadingIsKeptOutsideTheDatabaseUntilASmallOneReplacesIt() throws {
        let readings: [StoredValue?] = [
            StoredValue(value: 1, time: 1), StoredValue(value: filler(2_000_000), time: 2),
            StoredValue(value: 3, time: 1),
            StoredValue(value: filler(2_000_000), time: 4), nil,
        ]
        for reading in readings {
            try sandbox.value(of: SQLiteStore(sandbox.open()).setLastReading(reading, of: "a/b"))
            sandbox.loop.run()
            #expect(try SQLiteStore(sandbox.open()).lastReadings["a/b"] == reading)
            #expect(try sandbox.databaseBytes().count < 100_000)
        }
    }

    @Test func everythingIsThereAfterReopeningWithItsOriginalTime() throws {
        do {
            let store = try SQLiteStore(sandbox.open())
            _ = sandbox.results(of: [
                store.push(["text": "nul \0, 'quotes' and é"], to: "kept", at: 5), store.push(["a": 1], to: "gone"),
                store.apply(.forget(id: "gone")),
                store.setLastReading(StoredValue(value: [1, 2], time: 7), of: "sales"),
                store.setLastReading(StoredValue(value: 1, time: 7), of: "old"), store.setLastReading(nil, of: "old"),
                store.setRecord(["name": "lobby"], for: "1", in: "displays"),
                store.setRecord(true, for: "2", in: "displays"), store.setRecord(nil, for: "2", in: "displays"),
            ])
        }
        let store = try SQLiteStore(sandbox.open())
        #expect(Array(store.pushed.ids) == ["kept"])
        #expect(store.pushed["kept"] == StoredValue(value: ["text": "nul \0, 'quotes' and é"], time: 5))
        #expect(store.lastReadings == ["sales": StoredValue(value: [1, 2], time: 7)])
        #expect(store.records(in: "displays") == ["1": ["name": "lobby"]])
    }

    @Test func addingARecordLeavesTheOneThatIsThere() throws {
        let database = try VirtualWorld().database
        let store = try SQLiteStore(database)
        try store.addRecord(1, for: "a", in: "takeovers").now()
        try store.addRecord(2, for: "a", in: "takeovers").now()
        #expect(store.records(in: "takeovers") == ["a": 1])
        #expect(try SQLiteStore(database).records(in: "takeovers") == ["a": 1])
    }

    @Test func aCollectionReportsOnlyItsOwnChanges() throws {
        let store = try SQLiteStore(VirtualWorld().database)
        var seen: [String] = []
        let watching = store.recordChanges(in: "shares").subscribe(onNext: {
            seen.append("\($0.key) \($0.record?.text ?? "removed")")
        })
        try store.setRecord(1, for: "a", in: "shares").now()
        try store.setRecord(2, for: "a", in: "displays").now()
        try store.setRecord(nil, for: "a", in: "shares").now()
        #expect(seen == ["a 1", "a removed"])
        #expect(store.records(in: "shares").isEmpty)
        watching.dispose()
    }
}
