import VitrineBoards
import VitrineConfig
import VitrineGrafana
import VitrineSupport

/// A configuration in the making, in which no id comes twice.
struct WallDraft {
    var anchors: [(name: String, keys: DraftKeys)] = []
    var sources = DraftKeys()
    var boards: [DraftKeys] = []
    var grafana = DraftKeys()
    private var taken = Set(BoardDefinition.reservedIDs)

    var isEmpty: Bool { boards.isEmpty && grafana.isEmpty }

    var yaml: String {
        ConfigAdditions(["sources": sources, "boards": boards, "grafana": grafana], anchors: anchors).yaml
    }

    /// One that is like the name, and has not been given out.
    mutating func id(for name: String) -> String {
        let wanted = ImportedBoard.id(for: name.lowercased())
        var (id, number) = (wanted, 1)
        while !taken.insert(id).inserted {
            number += 1
            id = "\(wanted)-\(number)"
        }
        return id
    }

    /// Each widget's id is made from the board's and its own title.
    mutating func addBoard(_ title: String, _ keys: DraftKeys = [:], widgets: [(title: String, keys: DraftKeys)]) {
        let board = id(for: title)
        let widgets = widgets.map {
            (["id": id(for: "\(board) \($0)"), "title": $0.capitalised] as DraftKeys).adding($1)
        }
        boards.append(
            (["id": board, "title": title.capitalised] as DraftKeys).adding(keys).adding(["widgets": widgets]))
    }
}
