import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx

struct NumberWidget: Widget {
    private enum Comparison {
        case none, previous
        case ago(Duration)
    }

    private static let sparklineLength = 60

    let showsFigures = true
    private let figure: Figure
    private let previous: FieldPath?
    private let comparison: Comparison?

    var thresholds: Thresholds { figure.thresholds }
    var keepsHistory: Bool { figure.keepsHistory }

    init(_ keys: ConfigKeys) {
        figure = Figure(keys)
        previous = keys.optional("previous", .fieldPath, "A field to compare the figure with.")
        let choices = ConfigValue.parsed(
            placeholder: Comparison.none, expecting: "previous, none or a time such as 24h"
        ) {
            ["none": .none, "previous": .previous][$0] ?? Duration(written: $0).map(Comparison.ago)
        }
        comparison = keys.optional(
            "change", choices, "Compares it with its previous value, or its value that long ago.")
    }

    func content(for value: SourceValue) throws -> WidgetContent? {
        guard var content = try figure.content(for: value, preferring: ["current", "value"]) else { return nil }
        let earlier = try previous?.value(in: value.json) ?? value.pushed("last")
        // Even as null, for a change from zero, the key keeps a comparison with history away.
        if let earlier = earlier?.numeric { content.data["change"] = Self.change(of: content, from: earlier) }
        return content
    }

    func states(of model: WidgetModel) -> Observable<WidgetState> {
        let earlier: Observable<Double?>
        switch comparison ?? (model.isPushed ? .previous : .none) {
        case .none: earlier = .never()
        case .previous: earlier = model.recentPoints(limit: 2).map { $0.count < 2 ? nil : $0.first?[1]?.double }
        case .ago(let age): earlier = model.past(over: age, limit: 500).map { $0.series.first?.points.first?.mean }
        }
        return Observable.combineLatest(model.states, earlier.startWith(nil)) { state, earlier in
            guard let content = state.content, !content.data.keys.contains("change") else { return state }
            return state.adding(["change": Self.change(of: content, from: earlier)])
        }
    }

    func points(of model: WidgetModel) -> Observable<[JSON]>? {
        keepsHistory ? model.recentPoints(limit: Self.sparklineLength) : nil
    }

    private static func change(of content: WidgetContent, from earlier: Double?) -> JSON {
        guard let now = content.data["value"]?.double, let earlier, earlier != 0 else { return nil }
        return .number((now - earlier) / abs(earlier))
    }
}
