import Testing
import VitrineClient
import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineTesting

struct SchedulingTests {
    let world = VirtualSources()

    @Test func watchingWithoutDemandFetchesNothing() throws {
        let observer = world.time.createObserver(Reading.self)
        _ = try world.http("every: 10s").readings.subscribe(observer)
        world.time.advanceTo(100)
        #expect(observer.events == [.next(0, Reading.none)])
        #expect(world.requests.isEmpty)
    }

    @Test func manyViewersShareOneScheduleUntilTheLastLeaves() throws {
        let source = try world.http("every: 10s")
        let demands = (0..<200).map { _ in source.keepFresh() }
        for demand in demands.dropFirst() { demand.dispose() }
        world.time.advanceTo(25)
        demands[0].dispose()
        world.time.advanceTo(100)
        #expect(world.requestTimes == [0, 10, 20])
        #expect(source.reading == Reading(value: 1, time: VirtualSources.epoch + 20_000))
    }

    @Test func flappingDemandCausesNoExtraRequests() throws {
        world.answer("1", after: 3)
        let source = try world.http("every: 10s")
        for second in 0...25 {
            world.time.advanceTo(second)
            source.keepFresh().dispose()
        }
        #expect(world.requestTimes == [0, 10, 20])
        #expect(source.figures.fetches == 3)
    }

    @Test func aSlowSourceNeverOverlapsItself() throws {
        world.answer("1", after: 7)
        let source = try world.http("every: 2s")
        _ = source.keepFresh()
        world.time.advanceTo(20)
        #expect(world.requestTimes == [0, 7, 14])
        #expect((source.figures.fetches, source.figures.lastDuration) == (2, .seconds(7)))
    }

    @Test func jitterStretchesTheWait() throws {
        world.jitter = 1.5
        _ = try world.http("every: 10s").keepFresh()
        world.time.advanceTo(31)
        #expect(world.requestTimes == [0, 15, 30])
    }

    @Test(arguments: [-86_400_000, 86_400_000])
    func settingTheWallClockMovesNoFetch(offset: Int) throws {
        _ = try world.http("every: 10s").keepFresh()
        world.wallClockOffset = offset
        world.time.advanceTo(20)
        #expect(world.requestTimes == [0, 10, 20])
    }

    @Test func aHungFetchTimesOutAndKeepsTheLastValue() throws {
        let source = try world.http("every: 10s, timeout: 3s")
        _ = source.keepFresh()
        world.reply = { _ in .never() }
        world.time.advanceTo(14)
        let error = "The source gave no value within 3 s."
        #expect(source.reading == Reading(value: 1, time: VirtualSources.epoch, error: error))
    }

    @Test func aFetchThatIsSlowToStartStillNamesItsOwnTimeout() throws {
        world.reply = { [time = world.time] _ in
            time.advanceTo(2)
            return .create { observer in
                time.schedule(after: .seconds(3)) { observer(.failure(SourceError("No reply came."))) }
            }
        }
        let source = try world.http("every: 10s, timeout: 3s")
        _ = source.keepFresh()
        world.time.advanceTo(8)
        #expect(source.reading.error == "No reply came.")
    }

    @Test(arguments: [
        ("1s", 30, [0, 1, 3, 7, 15, 23]), ("30s", 200, [0, 5, 15, 35, 75, 135, 195]),
        ("1h", 400, [0, 5, 15, 35, 75, 155, 315]),
    ])
    func failuresBackOff(every: String, end: Int, times: [Int]) throws {
        world.answer("", status: 500)
        _ = try world.http("every: \(every)").keepFresh()
        world.time.advanceTo(end)
        #expect(world.requestTimes == times)
    }

    @Test func anOutageIsLoggedOnceAndSoIsItsEnd() throws {
        world.answer("", status: 404)
        let source = try world.http("every: 10s")
        _ = source.keepFresh()
        world.time.advanceTo(20)
        world.answer("2")
        world.time.advanceTo(50)
        #expect(
            world.log == [
                "warning: Source a is failing: The server answered with status 404 (not found).",
                "Source a has recovered.",
            ])
        #expect(world.requestTimes == [0, 5, 15, 35, 45])
        #expect(source.figures.failures == 3)
    }

    @Test func retryAfterHoldsBackEvenAPersonsRetry() throws {
        world.answer("", status: 429, headers: ["Retry-After": "90"])
        let source = try world.http("every: 10s")
        _ = source.keepFresh()
        source.refresh()
        world.time.advanceTo(100)
        #expect(world.requestTimes == [0, 90])
    }

    @Test func anAbsurdRetryAfterIsCutToAnHour() throws {
        world.answer("", status: 429, headers: ["Retry-After": "\(Int.max)"])
        _ = try world.http("every: 10s").keepFresh()
        world.time.advanceTo(3700)
        #expect(world.requestTimes == [0, 3600])
    }

    @Test func onceRetriesOnlyUntilItSucceeds() throws {
        world.answer("", status: 503)
        let source = try world.http("every: once")
        _ = source.keepFresh()
        world.answer("1")
        world.time.advanceTo(100_000)
        #expect(world.requestTimes == [0, 5])
        #expect(source.staleAfter == nil)
    }

    @Test func aStormOfRetriesIsSpacedOut() throws {
        let source = try world.http("every: once")
        for second in 0..<5 {
            world.time.advanceTo(second)
            for _ in 0..<100 { source.refresh() }
        }
        world.time.advanceTo(100)
        #expect(world.requestTimes == [0, 2, 4, 6])
    }

    @Test func aValueIsStaleOnceItHasMissedAFetch() throws {
        #expect(try world.http("every: 30s, timeout: 5s").staleAfter == .seconds(65))
    }

    @Test func errorsAndLogLinesHideSecrets() throws {
        world.reply = { _ in .error(SourceError(String(repeating: "x", count: 394) + " hunter2-token and more")) }
        let source = try world.http("token: hunter2-token")
        _ = source.keepFresh()
        #expect(source.reading.error?.hasSuffix("x *** a…") == true)
        #expect(world.log.map { $0.contains("hunt") } == [false])
    }

    @Test func offlineGoesStraightToANamedSample() throws {
        world.reply = { _ in .error(ClientError.offline(host: "elsewhere")) }
        let source = try world.http("sample: users, every: once")
        var stored: [Reading] = []
        _ = world.pool.freshReadings.subscribe(onNext: { stored.append($0.reading) })
        _ = source.keepFresh()
        #expect(source.reading == sample(of: source))
        #expect(source.reading.isSample)
        #expect(source.reading.value?.array?.map { $0["id"]?.int } == Array(1...10))
        #expect(stored.isEmpty)
    }

    @Test func offlineWithoutASampleShowsTheCause() throws {
        world.reply = { _ in .error(ClientError.offline(host: "elsewhere")) }
        let source = try world.http("every: 1m")
        _ = source.keepFresh()
        #expect(source.reading == Reading(error: "The server runs offline, so elsewhere was not contacted."))
    }

    @Test func anyOtherFailureOnlyOffersTheSample() throws {
        world.answer("", status: 500)
        let source = try world.http("sample: users")
        _ = source.keepFresh()
        #expect(source.reading.value == nil)
        #expect(sample(of: source)?.isSample == true)
    }

    private func sample(of source: LiveSource) -> Reading? {
        var sample: Reading?
        source.sample?.subscribe(onNext: { sample = $0 }).dispose()
        return sample
    }
}
