import VitrineRx
import VitrineTesting

struct Failure: Error {}

/// Stands for anything whose release a test watches.
final class Token {}

/// Subscribes, and writes events down as `1 2 |` or `1 #`.
final class Log {
    private var entries: [String] = []
    private(set) var subscription = Disposables.create()

    init(_ source: some ObservableConvertibleType) {
        subscription = source.asObservable().subscribe { [weak self] event in self?.entries.append(event.marble) }
    }

    deinit { subscription.dispose() }

    var text: String { entries.joined(separator: " ") }
}

/// What `source` sends while it is being subscribed to.
func marbles(_ source: some ObservableConvertibleType) -> String { Log(source).text }

extension Event {
    var marble: String {
        switch self {
        case .next(let element): "\(element)"
        case .error: "#"
        case .completed: "|"
        }
    }
}

extension TestableObserver {
    /// The events as `210:1 300:|`.
    var timeline: String { events.map { "\($0.time):\($0.value.marble)" }.joined(separator: " ") }
}

extension TestScheduler {
    static func exact() -> TestScheduler { TestScheduler(initialClock: 0, simulateProcessingDelay: false) }

    func tick(after seconds: Int, _ value: Int = 0) -> Observable<Int> {
        Observable<Int>.timer(.seconds(seconds), scheduler: self).map { _ in value }
    }
}
