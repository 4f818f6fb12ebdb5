import VitrineJSON
import VitrineRx
import VitrineSources
import VitrineSupport

/// A kind of widget, with the options that the file gave it. Only `content(for:)` is required.
package protocol Widget {
    var defaultSize: WidgetSize { get }
    var takesSource: Bool { get }
    /// Sources that it names under keys of its own. Their values arrive together, as `{"checks": [...]}`.
    var sources: [SourceReference] { get }
    /// The value to show until one is fetched or pushed.
    var standingValue: JSON? { get }
    var thresholds: Thresholds { get }
    /// Whether its measures are recorded.
    var keepsHistory: Bool { get }
    /// Whether it shows figures. A click then opens the larger view, and having none is a fault.
    var showsFigures: Bool { get }

    /// Reads a value. Nil means that there is nothing to show yet; an error's description is shown as the cause.
    func content(for value: SourceValue) throws -> WidgetContent?

    /// The states to show, which a widget may enrich from its history.
    func states(of model: WidgetModel) -> Observable<WidgetState>
    /// The rows of the `points` Output, if it has one.
    func points(of model: WidgetModel) -> Observable<[JSON]>?
    /// A widget with per-viewer state supplies its own.
    var screens: any WidgetScreens { get }
}

extension Widget {
    package var defaultSize: WidgetSize { WidgetSize(columns: 1, rows: 1) }
    package var takesSource: Bool { true }
    package var sources: [SourceReference] { [] }
    package var standingValue: JSON? { nil }
    package var thresholds: Thresholds { .none }
    package var keepsHistory: Bool { false }
    package var showsFigures: Bool { false }

    package func states(of model: WidgetModel) -> Observable<WidgetState> { model.states }
    package func points(of model: WidgetModel) -> Observable<[JSON]>? { nil }
    package var screens: any WidgetScreens { SharedScreens() }
}

/// A fetched or pushed value, with the traits of its source, from which a widget may guess fields and units.
package struct SourceValue {
    package let json: JSON
    /// Nil for a pushed value.
    package let traits: SourceTraits?
    package let widgetID: String

    package var isPushed: Bool { traits == nil }

    /// A key of Smashing's, such as `moreinfo`. A source's own keys of the same name mean something else.
    package func pushed(_ key: String) -> JSON? { isPushed ? json[key] : nil }
}

/// What a widget makes of a value.
package struct WidgetContent {
    /// What its browser module draws.
    package var data: JSONObject
    package var level = Level.ok
    /// The figures that go into history.
    var measures: [Measure] = []
    /// Rows that stay on the server: a table's or a lookup's, or the points that a chart's source supplied.
    package var rows: [JSON]?
}

extension WidgetContent {
    package init(showing data: JSONObject) { self.init(data: data) }
}

struct Measure {
    let series: String
    let value: Double?
    /// When it was sampled, if not with the rest of the reading.
    var time: Timestamp?
}

/// A value that a widget cannot show, with advice on the key that would mend it.
struct WidgetError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}
