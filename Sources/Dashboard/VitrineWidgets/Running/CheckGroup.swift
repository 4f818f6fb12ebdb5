import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineSupport

/// Several sources as one value, as old as the oldest of those that age. One that fails affects only its own entry.
final class CheckGroup {
    private struct Check {
        let name: String
        let group: String?
        let source: LiveSource
        var arrival = Arrival()
    }

    /// Making the value takes longer the more checks there are, so with more than these it is made at a set pace.
    private static let mostUnpaced = 32
    private static let pace = RxTimeInterval.milliseconds(250)

    private var checks: [Check]
    private let limit: Duration?
    private let clock: Clock
    private let jumps: Observable<Void>
    private let demands = PublishRelay<Void>()
    private var hasNews = false
    private var dependencies: CheckDependencies
    /// By the names of their rows.
    private lazy var places = Dictionary(zip(checks.map { $0.name.cut() }.madeUnique, 0...)) { first, _ in first }

    /// `limit` is the widget's `stale-after`.
    init(
        _ checks: [(entry: CheckEntry, source: LiveSource)], staleAfter limit: Duration?, clock: Clock,
        jumps: Observable<Void>
    ) {
        self.checks = checks.map { Check(name: $0.entry.name.value, group: $0.entry.group, source: $0.source) }
        dependencies = CheckDependencies(parents: checks.map(\.entry).parents)
        (self.limit, self.clock, self.jumps) = (limit, clock, jumps)
    }

    var readings: Observable<Reading> {
        let news = Observable.merge(checks.map { $0.source.readings.skip(1).map { _ in } } + [jumps])
            .do(onNext: { self.hasNews = true })
        let paced = checks.count > Self.mostUnpaced ? news.throttle(Self.pace, scheduler: clock.scheduler) : news
        return Observable.merge(paced, demands.asObservable()).filter { self.hasNews }.startWith(()).map(combine)
    }

    /// Passes on what has arrived, without waiting for the pace.
    func catchUp() { demands.accept(()) }

    /// Of those that age.
    var lifetimes: [(source: LiveSource, lifetime: Lifetime)] {
        checks.indices.compactMap { index in lifetime(of: index).map { (checks[index].source, $0) } }
    }

    /// The sources of those rows.
    func sources(of rows: [String]) -> [LiveSource] { rows.compactMap { places[$0].map { checks[$0].source } } }

    func lifetime(ofRow row: String) -> Lifetime? { places[row].flatMap(lifetime(of:)) }

    private func lifetime(of index: Int) -> Lifetime? {
        let source = checks[index].source
        checks[index].arrival.note(source.reading.time, by: clock)
        return Lifetime(of: checks[index].arrival, lasting: limit ?? source.staleAfter, by: clock)
    }

    private func combine() -> Reading {
        hasNews = false
        let readings = checks.map(\.source.reading)
        guard readings.contains(where: { $0 != .none }) else { return .none }
        let excuses = dependencies.excuses(among: checks.map { ($0.name, $0.source) }) { [clock] source in
            // Not at once, since it may answer on the spot.
            _ = clock.scheduler.schedule(after: .zero) { source.refresh() }
        }
        var oldest: Timestamp?
        let entries = readings.enumerated().map { index, reading -> JSON in
            let staleAt = lifetime(of: index)?.end
            if staleAt != nil, let time = reading.time { oldest = min(oldest ?? time, time) }
            var entry: JSONObject = [
                "name": .string(checks[index].name), "value": excuses[index] == nil ? reading.value ?? nil : nil,
                "failure": JSON(reading.error ?? reading.warning ?? excuses[index]), "sampledAt": JSON(reading.time),
                "staleAt": JSON(staleAt),
            ]
            entry["group"] = checks[index].group.map(JSON.string)
            return .object(entry)
        }
        return Reading(
            value: ["checks": .array(entries)], time: oldest ?? readings.compactMap(\.time).max(),
            isSample: readings.contains(where: \.isSample))
    }
}
