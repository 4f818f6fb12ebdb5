import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineJSON
import VitrineRx
import VitrineSupport

/// The latest entries of the audit log that have what an admin is looking for.
struct AuditViewModel: ViewModel {
    struct Input {
        let isVisible: Driver<Bool>
        let filter: Signal<String>
    }

    struct Output {
        let filter: Driver<String>
        let entries: Driver<[JSON]>
        /// Whether there are older ones.
        let isCut: Driver<Bool>
        let timezone: Driver<String?>
    }

    private static let mostShown = 200

    let log: AuditLog
    let wall: VisibleWall

    func transform(input: Input) -> Output {
        let filter = BehaviorRelay(value: "")
        let edits = input.filter.asObservable().map { String($0.unicodeScalars.prefix(200)) }.do(onNext: filter.accept)
        let found = input.isVisible.whileTrue {
            Observable.merge(log.changes, filter.map { _ in })
                .throttle(.milliseconds(250), scheduler: wall.services.clock.scheduler).map {
                    entries(with: filter.value)
                }
        }
        return Output(
            filter: edits.startWith("").asDriver(onErrorJustReturn: ""),
            entries: found.map { Array($0.prefix(Self.mostShown)) }, isCut: found.map { $0.count > Self.mostShown },
            timezone: wall.outlines.map { _ in wall.timezone }.asDriver(onErrorJustReturn: nil))
    }

    private func entries(with typed: String) -> [JSON] {
        let words = typed.lowercased().split(whereSeparator: \.isWhitespace).prefix(8).map(String.init)
        return log.entries(limit: Self.mostShown + 1) { entry in
            guard !words.isEmpty else { return true }
            let text = (entry.object ?? [:]).compactMap(\.value.string).joined(separator: " ").lowercased()
            return words.allSatisfy(text.containsBytes)
        }
    }
}
