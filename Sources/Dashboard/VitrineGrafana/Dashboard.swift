import VitrineJSON
import VitrineSupport

/// A dashboard's JSON, out of whatever it was wrapped in.
package struct Dashboard {
    package static let stranger = Refusal("it is not a Grafana dashboard, since it has no \"panels\" or \"rows\"")

    let json: JSON

    package init(_ given: JSON) throws(Refusal) {
        let inner = [given["dashboard"], given["spec"]].compactMap(\.self).first { $0.object != nil } ?? given
        if inner["elements"] != .none, inner["layout"] != .none {
            throw Refusal("it has the V2 schema; export it with the model \"Classic\"")
        }
        guard inner["panels"]?.array != nil || inner["rows"]?.array != nil || inner["schemaVersion"] != .none else {
            throw Self.stranger
        }
        var members = inner.object ?? [:]
        for key in ["__inputs", "__elements"] { members[key] = members[key] ?? given[key] }
        // An export for another instance holds its library panels apart.
        let library = members["__elements"].flatMap { $0.array ?? $0.object?.values } ?? []
        if !library.isEmpty { members["panels"] = members["panels"].map { Self.filling($0, from: library) } }
        json = .object(members)
    }

    /// In whichever encoding it was saved.
    package init(bytes: [UInt8]) throws(Refusal) {
        let json: JSON
        do {
            json = try JSON(parsing: TextEncoding.decode(bytes))
        } catch {
            throw Refusal("\(error)")
        }
        try self.init(json)
    }

    private static func filling(_ panels: JSON, from library: [JSON]) -> JSON {
        .array(
            (panels.array ?? []).map { panel in
                guard var own = panel.object else { return panel }
                own["panels"] = own["panels"].map { filling($0, from: library) }
                guard let uid = panel["libraryPanel"]?["uid"],
                    var model = library.first(where: { $0["uid"] == uid })?["model"]?.object
                else {
                    return .object(own)
                }
                (model["id"], model["gridPos"]) = (own["id"], own["gridPos"])
                return .object(model)
            })
    }
}
