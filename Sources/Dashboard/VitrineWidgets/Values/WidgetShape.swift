import VitrineJSON

/// Tells from its shape how a pushed value is best shown.
package enum WidgetShape {
    package static func rowCount(of value: JSON) -> Int {
        (try? SourceValue(json: value, traits: nil, widgetID: "").rows(at: nil))?.count ?? 0
    }

    /// Never an image or a frame, which would let whoever can push make every viewer's browser load an address.
    package static func type(suiting value: JSON) -> String {
        let figure = value.first(of: "current", "value")
        let rows = value.first(of: "items", "comments", "rows", "value")?.array
        if value.first(of: "points", "series")?.array != nil { return "chart" }
        if value["checks"]?.array != nil || value["up"]?.bool != nil { return "status" }
        if let rows {
            let isList = rows.first.map { $0.isScalar || $0.first(of: "label", "title", "body") != nil } ?? true
            return isList ? "list" : "table"
        }
        if figure?.numeric != nil && value["max"]?.numeric != nil { return "gauge" }
        if figure?.numeric != nil || value["current"]?.isScalar == true { return "number" }
        if value.first(of: "text", "value") != nil { return "text" }
        let fields = value.object?.filter { !SourceValue.cardKeys.contains($0.key) } ?? []
        if fields.count == 1 && fields.first?.value.numeric != nil { return "number" }
        let isFlat = !fields.isEmpty && fields.allSatisfy(\.value.isScalar)
        return isFlat ? "list" : "text"
    }
}
