import Testing
import VitrineJSON
import VitrineRx

@testable import VitrineStore

struct ReplicaTests {
    let world: VirtualWorld

    init() throws { world = try VirtualWorld() }

    func replica() throws -> Replica { Replica(try SQLiteStore(world.database)) }

    func entry(_ id: String, version: Int, _ data: JSONObject?) -> Entry {
        Entry(key: .pushed(id: id), version: version, time: 5, json: data.map(Entry.marked) ?? [])
    }

    @Test func anOlderEntryUndoesNeitherAValueNorARemoval() throws {
        let replica = try replica()
        for (id, data) in [("kept", ["value": 2]), ("removed", nil)] as [(String, JSONObject?)] {
            replica.apply(entry(id, version: 20, data))
            replica.apply(entry(id, version: 10, ["value": 1]))
        }
        #expect(Array(replica.pushed.ids) == ["kept"])
        #expect(replica.pushed["kept"]?.value == ["value": 2])
    }

    @Test func redisIsOfferedWhatItLacksButNotWhatItRemovedLongAgo() throws {
        let replica = try replica()
        replica.apply(entry("ancient", version: 10, [:]))
        replica.apply(entry("removed", version: 30, nil))
        replica.apply(entry("newer", version: 40, [:]))
        replica.apply(entry("same", version: 50, [:]))
        let theirs = ["removed": 25, "newer": 35, "same": 50].map { entry($0, version: $1, [:]) }
        #expect(replica.compare(with: theirs, horizon: 20).map(\.key.text) == ["pushed:newer", "pushed:removed"])
        #expect(replica.pushed["ancient"] == nil)
    }

    @Test func whatASingleNodeStoredIsOfferedHoweverOldAndIsNoNewsWhenItComesBack() throws {
        let single = try SQLiteStore(world.database)
        try single.push(["value": 1], to: "a").now()
        try single.setRecord(true, for: "odd:key", in: "links").now()
        let replica = try replica()
        var news = 0
        _ = Observable.merge(replica.pushedChanges.map { _ in }, replica.recordChanges.map { _ in })
            .subscribe(onNext: { news += 1 })
        let offers = replica.compare(with: [], horizon: 1_000_000)
        #expect(
            Set(offers.compactMap { Entry.Key($0.key.text) })
                == [.pushed(id: "a"), .record(collection: "links", key: "odd:key")])
        for offer in offers { replica.apply(offer) }
        #expect(news == 0)
    }

    @Test func afterASecondARestartFindsTheValuesVersionsAndPosition() throws {
        let before = try replica()
        before.apply(entry("a", version: 10, ["value": 1]))
        before.apply(entry("b", version: 20, nil))
        before.advance(to: 20)
        world.scheduler.advanceTo(1)
        let after = try replica()
        #expect((after.position, after.pushed.bytes) == (20, before.pushed.bytes))
        #expect(after.compare(with: [], horizon: 0).map(\.version) == [10, 20])
    }

    @Test func theLimitOnValuesRefusesGrowthButNotAReplacement() throws {
        var limits = PushLedger.Limits()
        limits.valuesInAll = 5
        let replica = Replica(try SQLiteStore(world.database, limits: limits))
        replica.apply(entry("a", version: 10, ["items": [1, 2, 3]]))
        try replica.pushed.checkValues(merging: ["items": [4, 5, 6]], into: "a")
        #expect(throws: StoreError.self) { try replica.pushed.checkValues(merging: ["more": 1], into: "a") }
    }

    @Test func onlyTheLatestRemovalsAreRemembered() throws {
        let replica = try replica()
        for version in 2...Script.removalsKept + 2 { replica.apply(entry("id-\(version)", version: version, nil)) }
        let versions = replica.compare(with: [], horizon: 0).map(\.version)
        #expect((versions.count, versions.min()) == (Script.removalsKept, 3))
    }
}
