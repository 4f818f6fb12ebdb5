import VitrineConfig
import VitrineJSON
import VitrineSources

/// What the file tells a widget's viewers about it.
package struct WidgetNotes {
    private var description: String?
    /// Stands where it has nothing to show.
    private var empty: String?
    /// What its original in another program has, and it has not.
    package private(set) var unsupported: [String] = []

    var credit: SourceTraits.Credit?
    private(set) var look = WidgetLook()

    /// The page draws a tint along with these.
    private var isTinted = false

    /// Nil if there is nothing to tell.
    var json: JSON? {
        var json = JSONObject()
        (json["description"], json["empty"]) = (description.map(JSON.string), empty.map(JSON.string))
        if !unsupported.isEmpty { json["unsupported"] = .array(unsupported.map(JSON.string)) }
        json["credit"] = credit.map {
            [
                ["text": .string($0.text), "url": .string($0.url)],
                ["text": .string($0.licence.name), "url": .string($0.licence.url)],
            ]
        }
        return json.isEmpty && !isTinted ? .none : .object(json)
    }
}

extension WidgetNotes {
    init(_ keys: ConfigKeys, checks: [CheckEntry]) {
        look = WidgetLook(keys, checks: checks)
        description = keys.optional("description", .text.takingVariables(.prose), "What a button by its title tells.")
        isTinted = keys.has("paint") || keys.has("show")
        empty = keys.optional("empty", .text, "What it says when it has nothing to show.")
        unsupported = keys.optional("unsupported", .list(of: .text), "What an import has left out of it.") ?? []
    }
}
