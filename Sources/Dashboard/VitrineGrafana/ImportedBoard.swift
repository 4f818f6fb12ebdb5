import VitrineConfig
import VitrineSupport

/// What a dashboard comes to: a board, and the report of what it lacks.
package struct ImportedBoard {
    package struct Omission: Equatable {
        /// In the dashboard's JSON, such as `panels[3]`. Empty for the whole.
        package let place: String
        /// The title of the panel, or the name of the variable.
        package let subject: String?
        package let text: String
    }

    package var keys: DraftKeys
    package var widgetIDs: [String] = []
    /// The widgets that only keep a place.
    package var blankIDs: [String] = []
    /// How many widgets have nothing in `unsupported`.
    package var wholeCount = 0
    package var omissions: [Omission] = []

    /// Stands for a dashboard that cannot be shown, and says why.
    package init(id: String, failure: String) {
        let widget: DraftKeys = [
            "id": "\(id).failure", "type": "blank", "title": "Not loaded", "size": "4x1", "empty": failure,
        ]
        keys = ["id": id, "widgets": [widget]]
    }

    init(keys: DraftKeys) { self.keys = keys }

    /// Makes an id of a file's name. It leaves room for a panel's.
    package static func id(for name: String) -> String {
        let kept =
            name.isIdentifier
            ? name
            : name.split { !$0.isASCII || !($0.isLetter || $0.isNumber || "_.".contains($0)) }.joined(separator: "-")
        let id = String(kept.drop { ".-".contains($0) }.prefix(44))
        return id.isEmpty ? "dashboard" : id
    }
}
