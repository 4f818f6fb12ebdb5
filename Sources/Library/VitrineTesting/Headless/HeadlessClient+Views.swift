import VitrineFlow
import VitrineJSON

// Screens that were declared with VitrineViews are used as a person uses them: by what they say.
extension HeadlessClient {
    /// The headings and paragraphs of the declared screens that nothing covers, in order, with those in rows.
    public var texts: [String] { views.compactMap(\.text) }

    /// The texts of each row of their lists and tables.
    public var rows: [[String]] { viewsByRow.map { $0.compactMap(\.text) } }

    /// The one view that has that label or accessibility label. `row` is any text or label in the row that holds it.
    public func view(_ label: String, inRow row: String? = nil) throws -> ViewOnPage {
        try view(label, inRow: row, ofTypes: nil)
    }

    /// Presses a button, a link within the app, or a choice of an alert.
    public func tap(_ label: String, inRow row: String? = nil) throws {
        if row == nil, let alert = uncoveredScenes.last(where: { $0.kind == "alert" }) {
            let choice = alert.outputs["alert"]?["choices"]?.array?.first { $0["title"]?.string == label }
            return try send("choose", choice?["id"] ?? .string(label), to: alert.id)
        }
        let view = try view(label, inRow: row, ofTypes: ["button", "link"])
        guard view.type == "link" else { return try use(view) }
        guard let route = view.values["route"]?.string.flatMap(Route.init(parsing:)) else {
            throw Refusal(description: "\"\(label)\" leads out of the app.")
        }
        try navigate(to: route)
    }

    /// Replaces the text of a field.
    public func fill(_ label: String, with text: String) throws {
        try use(view(label, inRow: nil, ofTypes: ["field"]), value: .string(text))
    }

    /// Switches a toggle over.
    public func toggle(_ label: String, inRow row: String? = nil) throws {
        let view = try view(label, inRow: row, ofTypes: ["toggle"])
        try use(view, value: .bool(view.value != true))
    }

    /// Chooses the option with that title in a picker.
    public func chooseOption(_ option: String, in label: String) throws {
        try use(view(label, inRow: nil, ofTypes: ["picker"]), value: .string(option))
    }

    /// The last `ScriptView` of that kind, unless a scene goes by that name.
    func scriptView(_ kind: String) -> ViewOnPage? {
        guard !scenes.contains(where: { $0.id == kind || $0.kind == kind }) else { return nil }
        return scenes.flatMap(\.views).last { $0.type == "script" && $0.node["options"]?["kind"]?.string == kind }
    }

    func use(_ view: ViewOnPage, name: String = "", value: JSON = nil) throws {
        let row = view.row.map { JSON.string($0.key) } ?? .null
        let control: JSON = ["id": view.node["id"] ?? .null, "row": row, "name": .string(name), "value": value]
        try send("control", control, to: view.scene)
    }

    private func view(_ label: String, inRow row: String?, ofTypes types: [String]?) throws -> ViewOnPage {
        var candidates = views
        if let row {
            candidates = viewsByRow.filter { $0.contains { $0.text == row || $0.names.contains(row) } }.flatMap { $0 }
            if candidates.isEmpty { throw Refusal(description: "No row says \"\(row)\"; there are \(rows).") }
        }
        candidates = candidates.filter { types?.contains($0.type) ?? true }
        let matches = candidates.filter { $0.names.contains(label) }
        guard let match = matches.first else {
            let what = types?.first ?? "view"
            throw Refusal(description: "No \(what) says \"\(label)\"; there are \(candidates.flatMap(\.names)).")
        }
        guard matches.count == 1 else {
            throw Refusal(
                description: "\(matches.count) views say \"\(label)\"; name a row, or give them accessibility labels.")
        }
        return match
    }

    private var views: [ViewOnPage] { uncoveredScenes.flatMap(\.views) }

    private var viewsByRow: [[ViewOnPage]] {
        views.filter { $0.row != nil }.reduce(into: []) { rows, view in
            if rows.last?.last?.row == view.row { rows[rows.count - 1].append(view) } else { rows.append([view]) }
        }
    }

    private var uncoveredScenes: [SceneOnPage] {
        let all = scenes
        func parent(of scene: SceneOnPage) -> SceneOnPage? { all.first { $0.id == scene.parent } }
        func modal(of scene: SceneOnPage) -> String? {
            scene.presentation == "modal" ? scene.id : parent(of: scene).flatMap(modal)
        }
        func isHidden(_ scene: SceneOnPage) -> Bool {
            if all.contains(where: { $0.parent == scene.id && $0.presentation == "push" }) { return true }
            let base = sequence(first: scene, next: parent).first { $0.presentation != "push" } ?? scene
            return ["slot", "tab"].contains(base.presentation) && parent(of: base).map(isHidden) == true
        }
        let top = all.last { $0.presentation == "modal" }?.id
        return all.filter { modal(of: $0) == top && !isHidden($0) }
    }
}
