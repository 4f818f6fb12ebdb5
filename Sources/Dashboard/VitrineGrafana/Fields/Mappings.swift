import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// A widget's `mappings`. Of two for one value, the first counts.
struct Mappings {
    private(set) var keys = DraftKeys()
    private let isColored: Bool

    init(isColored: Bool = true) { self.isColored = isColored }

    /// What stands for no value.
    private(set) var emptyText: String?

    /// `result` has the `text` and the `color`. A value that Vitrine would take for a test leaves it unread.
    mutating func add(_ value: String, _ result: Part) {
        let text = value.stripped
        guard text != "missing", !text.contains(".."), !Condition.isMeant(by: text) else {
            return
        }
        if text == "null" { emptyText = emptyText ?? result.text.string }
        set(text == "null" ? "missing" : text, result)
    }

    mutating func add(from: Part, to: Part, _ result: Part) {
        if from.json == "null" && to.json == "null" {
            for end in [from, to] { end.dismiss() }
            return add("null", result)
        }
        switch (from.number.map { JSON.number($0).text }, to.number.map { JSON.number($0).text }) {
        case (let low?, let high?) where from.number ?? 0 <= to.number ?? 0: set("\(low)..\(high)", result)
        case (let low?, nil): set(">= \(low)", result)
        case (nil, let high?): set("<= \(high)", result)
        default: result.dismiss()
        }
    }

    private mutating func set(_ match: String, _ result: Part) {
        let (text, color) = (result.text.string, Colors.color(result.color.string).flatMap { isColored ? $0 : nil })
        guard keys[match] == nil, !match.isEmpty else { return }
        keys[match] = color == nil ? text?.draft : (["text": text, "color": color] as DraftKeys).draft
    }
}
