import VitrineFormats
import VitrineLoop
import VitrineSources
import VitrineSupport

/// Everything that is known about a widget at one moment.
public struct WidgetState {
    /// The latest from its source, or what was pushed.
    public var reading = Reading.none
    /// What it made of the last value that it could show.
    public var presentation: Presentation? {
        get { boxedPresentation }
        set { boxedPresentation = newValue }
    }
    @Boxed private var boxedPresentation: Presentation?
    /// The value behind `presentation`, which outlasts a later one that could not be shown.
    @Boxed var value: SourceValue?
    /// Holds both, if they are large.
    var bulk: Bulk<any Sendable>?

    var edition = Edition()
    /// When the value that it shows was sampled.
    public var updatedAt: Timestamp?
    /// Why the latest value could not be shown.
    var fault: String?
    /// Whether that is too long ago.
    public var isStale = false
    /// Whether what it shows is about a time range, and not about the present.
    var isOfRange = false
    /// When that range will have moved on so far that other rows may lie in it.
    var rangeMovesAt: Timestamp?
    /// Whether this node is out of touch with its cluster, so that any value may be out of date.
    package var isCutOff = false
    package var takeover: Health.Takeover?
    package var isSilenced = false

    package init() {}

    package var verdict: Verdict? { presentation?.verdict }

    /// When the same value would look different.
    var validUntil: Timestamp? { [presentation?.validUntil, rangeMovesAt].compactMap { $0 }.min() }

    /// Why what it shows is not the latest.
    package var failure: String? { (reading.error ?? fault)?.cut() }

    package var health: Health {
        let isStale = isStale || (isCutOff && updatedAt != nil)
        let doubt = failure ?? reading.warning
        // Old trouble is still trouble, but an old "ok" must not look green.
        let level = max(verdict?.level ?? .unknown, isStale || doubt != nil ? .unknown : .ok)
        return Health(
            level: level, isStale: isStale, error: doubt ?? verdict?.error, takeover: takeover, isSilenced: isSilenced)
    }

    /// Its content, if it has any of that type.
    public func content<Content: WidgetContent>(as _: Content.Type) -> Content? { presentation?.content as? Content }
}
