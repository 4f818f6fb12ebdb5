import VitrineJSON

/// A board that can be shared, with the widgets that a link may be limited to.
struct ShareChoice {
    let id: String
    let title: String
    let widgets: [(id: String, title: String)]
    /// Whether it has variables or a range.
    let hasChoices: Bool

    var json: JSON {
        [
            "id": .string(id), "title": .string(title), "hasChoices": .bool(hasChoices),
            "widgets": .array(widgets.map { ["id": .string($0.id), "title": .string($0.title)] }),
        ]
    }
}
