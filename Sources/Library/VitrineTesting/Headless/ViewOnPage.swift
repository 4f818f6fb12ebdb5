import VitrineJSON

/// A view of a screen that was declared with `VitrineViews`, as a page shows it.
public struct ViewOnPage {
    /// What a field, toggle, picker, image, progress bar or number holds, or a chart's points. A password is null.
    public var value: JSON { values["value"] ?? values["points"] ?? .null }
    /// What is wrong with a field. A page says so once the field has been left, or its form has been refused.
    public var problem: String? { values["problem"]?.string }
    /// The titles that a picker offers.
    public var options: [String] { values["options"]?.array?.compactMap(\.string) ?? [] }
    /// Whether it takes Inputs.
    public let isEnabled: Bool

    let scene: String
    let node: JSON
    let values: [String: JSON]
    /// The list and the key of its row, if it is in one.
    let row: Row?

    struct Row: Hashable {
        let scene: String
        let list: String
        let key: String
    }

    var type: String { node["type"]?.string ?? "" }
    var names: [String] { ["label", "spoken"].compactMap { values[$0]?.string } }

    /// The paragraph or heading that it shows, or what a list says in place of rows.
    var text: String? {
        let text = values["rows"] == [] && values["isLoading"] == false ? values["empty"] : values["text"]
        return text?.string.flatMap { $0.isEmpty ? nil : $0 }
    }
}

extension SceneOnPage {
    /// Those that are not hidden, in reading order.
    var views: [ViewOnPage] {
        kind == "vitrine:screen" ? views(of: outputs["layout"], isEnabled: true, row: nil, cells: []) : []
    }

    private func views(of nodes: JSON?, isEnabled: Bool, row: ViewOnPage.Row?, cells: [JSON]) -> [ViewOnPage] {
        (nodes?.array ?? []).flatMap { node -> [ViewOnPage] in
            var values: [String: JSON] = [:]
            for (name, place) in node["values"]?.object ?? [:] {
                let cell = place["cell"]?.int.flatMap { JSON.array(cells)[$0] }
                values[name] = place["value"] ?? cell ?? place["output"]?.string.flatMap { outputs[$0] }
            }
            if values["hidden"] == true { return [] }
            let isEnabled = isEnabled && values["disabled"] != true
            let rows = (values["rows"]?.array ?? []).flatMap { entry in
                views(
                    of: values["layouts"]?[String(entry[1]?.int ?? 0)], isEnabled: isEnabled,
                    row: .init(scene: id, list: node["id"]?.string ?? "", key: entry[0]?.string ?? ""),
                    cells: Array((entry.array ?? []).dropFirst(2)))
            }
            return [ViewOnPage(isEnabled: isEnabled, scene: id, node: node, values: values, row: row)] + rows
                + views(of: node["children"], isEnabled: isEnabled, row: row, cells: cells)
        }
    }
}
