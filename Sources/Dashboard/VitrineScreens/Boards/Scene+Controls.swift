import VitrineBoards
import VitrineFlow
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSupport

extension Scene {
    private static let presets: [JSON] = [
        "now-5m", "now-15m", "now-1h", "now-3h", "now-6h", "now-12h", "now-24h", "now-2d", "now-7d", "now-30d", "now/d",
        "now-1d/d now-1d/d", "now/w", "now-1w/w now-1w/w", "now/M", "now-1M/M now-1M/M",
    ]
    .compactMap { (text: String) in
        let ends = (text + " now").split(separator: " ").map(String.init)
        return (try? TimeRange(from: ends[0], to: ends[1], in: .utc)).map {
            ["from": .string($0.from), "to": .string($0.to), "title": JSON($0.title)]
        }
    }

    /// The Outputs of a board's controls. Those of an embed of a few widgets are `isBare`, and say only what is amiss.
    func bind(
        _ choice: ChoiceViewModel.Output, _ layout: Driver<BoardLayout>, of explorer: Explorer,
        isBare: Bool
    ) {
        // Each operator of a Driver shares anew, which would cost a viewer some kilobytes for each Output.
        func derive(_ name: String, _ values: Observable<some Encodable>) { output(name, Driver(raw: values)) }
        let (states, layouts) = (choice.state.asObservable(), layout.asObservable())
        let plans = states.map(\.plan)
        derive("heading", plans.map { $0.title == $0.tabTitle || isBare ? nil : $0.title })
        derive("variables", plans.map { $0.choice.variables.filter { !$0.isHidden && !isBare }.map(\.json) })
        derive("range", plans.map { $0.choice.range.flatMap { isBare && !$0.isPast ? nil : $0.json(on: explorer) } })
        derive("presets", plans.map { JSON.array($0.choice.range == nil ? [] : Self.presets) })
        derive("links", plans.map { isBare ? [] : $0.links.map { ["title": $0.title, "url": $0.url] } })
        derive("notices", Observable.combineLatest(states, layouts) { $0.notices + $1.notices })
        derive("layout", layouts.map(\.json))
        output("matches", choice.matches)
    }
}

extension ChosenVariable {
    fileprivate var json: JSON {
        [
            "name": .string(name), "title": .string(title), "value": .array(chosen.map(JSON.string)),
            "text": JSON(value?.text), "multiple": .bool(isMultiple), "isLoading": .bool(isLoading),
            "error": JSON(failure),
        ]
    }
}

extension TimeRange {
    /// Only one that stands still has its times.
    fileprivate func json(on explorer: Explorer) -> JSON {
        let bounds = isPast ? bounds(at: explorer.clock.now()) : nil
        return [
            "from": .string(from), "to": .string(to), "title": JSON(title), "isLive": .bool(!isPast),
            "start": JSON(bounds?.lowerBound), "end": JSON(bounds?.upperBound), "timezone": JSON(explorer.timezone),
        ]
    }
}
