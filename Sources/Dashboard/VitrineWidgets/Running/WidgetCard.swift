import VitrineFlow
import VitrineJSON
import VitrineSupport

/// The `state` Output: a widget's content in its frame, with its age and health.
package struct WidgetCard {
    package enum Phase: String { case loading, empty, ready, failed }

    let title: String
    let size: WidgetSize
    let coarseSize: WidgetSize?
    package var phase: Phase
    /// Nil where only the frame is wanted.
    @Boxed var presentation: Presentation?
    let updatedAt: Timestamp?
    let health: Health
    /// Whether the error is about the value shown, and not about a later one.
    let isUnjudged: Bool
    let isSample: Bool
    package var canShowSample: Bool
    package var isPushed: Bool
    let detail: Route?
    /// What a row's screen is at, with `row` added.
    let rowsAt: Route?
    let download: String?
    let timezone: String?
    /// Says that it does not show its board's range.
    let remark: String?
    let isOfRange: Bool
    /// The end of that range, if it is over.
    let asOf: Timestamp?
    let notes: WidgetNotes

    package var json: JSON {
        var card: JSONObject = [
            "title": .string(title), "size": size.json,
            "phase": .string(phase.rawValue), "data": presentation.map { .object($0.data) } ?? nil,
            "updatedAt": JSON(updatedAt), "health": health.json, "isSample": .bool(isSample),
            "canShowSample": .bool(canShowSample), "isPushed": .bool(isPushed), "detail": JSON(detail?.description),
            "timezone": JSON(timezone),
        ]
        if isUnjudged { card["isUnjudged"] = true }
        if let download { card["download"] = .string(download) }
        card["rowsAt"] = rowsAt.map { .string($0.description) }
        card["coarseSize"] = coarseSize?.json
        card["remark"] = remark.map(JSON.string)
        if isOfRange { card["isOfRange"] = true }
        card["asOf"] = asOf.map(JSON.integer)
        card["notes"] = notes.json
        (card["icon"], card["look"]) = notes.look.json
        return .object(card)
    }
}

extension WidgetModel {
    package func card(for state: WidgetState) -> WidgetCard {
        let (health, widget) = (state.health, definition.widget)
        let isLoading = state.reading.value == nil && (!isPushed || isReading)
        let phase: WidgetCard.Phase =
            state.presentation != nil ? .ready : health.error != nil ? .failed : isLoading ? .loading : .empty
        // A sample that one viewer has asked for is not what the address would give.
        let offersDownload = widget.offersDownload && phase == .ready && (isPushed || !feed.sources.isEmpty)
        var (presentation, notes) = (state.presentation, definition.notes)
        if state.isStale, let silent = state.presentation?.oldestRow {
            presentation?.note = cardNote("No news of \(silent.name)", state.presentation?.note)
        }
        notes.credit = feed.traits?.credit
        return WidgetCard(
            title: title(in: state), size: definition.size, coarseSize: definition.coarseSize, phase: phase,
            presentation: presentation,
            updatedAt: state.updatedAt, health: health, isUnjudged: health.error != nil && state.failure == nil,
            isSample: state.reading.isSample, canShowSample: feed.sample != nil && phase == .failed,
            isPushed: isPushed, detail: widget.showsFigures ? route : nil, rowsAt: widget.opensRows ? route : nil,
            download: offersDownload ? address(of: "data?format=csv") : nil, timezone: context.timezone,
            remark: remark(on: state), isOfRange: state.isOfRange,
            asOf: state.isOfRange && range?.isPast == true ? range?.bounds(at: clock.now()).upperBound : nil,
            notes: notes)
    }

    /// Its age and health, for a screen that draws content of its own.
    func cardWithoutContent(for state: WidgetState) -> WidgetCard {
        var bare = card(for: state)
        bare.presentation = nil
        return bare
    }
}
