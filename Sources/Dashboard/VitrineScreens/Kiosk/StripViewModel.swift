import VitrineBoards
import VitrineFlow
import VitrineFormats
import VitrineRx
import VitrineWidgets

/// The worst state of all that a kiosk plays, for its strip.
struct StripViewModel: ViewModel {
    struct Input {
        /// Those that are due. There are none while the screen is dark or nobody sees it.
        let routes: Observable<[Route]>
    }

    struct Output {
        /// Nil on a wall without strips.
        let strip: Driver<Strip?>
    }

    struct Strip: Encodable, Equatable {
        /// Nil if nothing is known to be wrong, but not all can be called well.
        let level: String?
        /// Of the first few widgets at that level, unless it is ok.
        let titles: [String]
        /// How many more there are.
        let more: Int
        let timezone: String?
    }

    private static let mostTitles = 3

    let wall: VisibleWall

    func transform(input: Input) -> Output {
        let strips = wall.outlines.flatMapLatest { outline -> Observable<Strip?> in
            guard outline.hasStrip else { return .just(nil) }
            return input.routes.flatMapLatest(wall.widgets(behind:)).flatMapLatest { watched in
                let levels = watched.models.map { $0.states.map(\.health.level).distinctUntilChanged().skip(1) }
                return Observable.merge(levels).map { _ in }.startWith(()).map { Strip?.some(strip(of: watched)) }
            }
        }
        return Output(strip: strips.distinctUntilChanged().asDriver(onErrorJustReturn: nil))
    }

    private func strip(of watched: WatchedWidgets) -> Strip {
        let levels = watched.models.map(\.state.health.level)
        let worst = (levels + (watched.missingCount > 0 ? [.unknown] : [])).max() ?? .ok
        let culprits = worst == .ok ? [] : zip(watched.models, levels).filter { $1 == worst }.map(\.0)
        return Strip(
            level: worst == .ok && watched.hasUnjudgedBoard ? nil : worst.rawValue,
            titles: culprits.prefix(Self.mostTitles).map { $0.title(in: $0.state) },
            more: max(culprits.count - Self.mostTitles, 0), timezone: wall.timezone)
    }
}
