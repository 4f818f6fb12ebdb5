import VitrineFormats
import VitrineSupport

/// The pure part of a widget: from a value to a `Dataset`, and from that to content and a verdict. It may run on any thread.
public protocol Presenter: Sendable {
    /// What `select` hands to `present`.
    associatedtype Selected: Selection

    /// Whether it wants what a `transform` makes as rows, and not as series.
    var readsRows: Bool { get }
    /// All that the widget reads. Nil means that there is nothing yet; an error's description is shown as the cause.
    func select(from value: SourceValue) throws -> Selected?
    /// Judges everything, and then cuts it to what is shown. Nil if there is nothing to show.
    func present(_ selection: Selected, at now: Timestamp) -> Presentation?
}

extension Presenter {
    /// False.
    public var readsRows: Bool { false }

    /// `needsEveryQuery` says that one without a series has dodged the thresholds.
    func presentation(
        of value: SourceValue, after transform: Transform = Transform(), at now: Timestamp,
        needsEveryQuery: Bool = false
    ) throws -> Presentation? {
        guard let selection = try selection(from: value, after: transform, at: now) else { return nil }
        var presentation = present(selection, at: now)
        presentation?.isDated = selection.isDated
        presentation?.noteAges(value.rowTimes)
        if needsEveryQuery { presentation?.noteLack(of: value.emptyQueries) }
        return presentation
    }

    func selection(from value: SourceValue, after transform: Transform = Transform(), at now: Timestamp) throws
        -> Selected?
    {
        var value = value
        value.now = now
        return try select(from: transform.apply(to: value, asRows: readsRows))
    }
}

/// A widget's `Dataset`, with whatever else its value said, such as a caption.
public protocol Selection: Sendable {
    /// What is exported.
    var dataset: Dataset { get }
    /// The order in which the rows are shown at first, if it is not their own.
    var order: [Int]? { get }
    /// Whether a time range has chosen its rows.
    var isDated: Bool { get }
}

extension Selection {
    /// Their own.
    public var order: [Int]? { nil }
    /// False.
    public var isDated: Bool { false }
}

extension Dataset: Selection {
    /// Itself.
    public var dataset: Dataset { self }
}
