import VitrineFormats
import VitrineJSON
import VitrineSupport

struct ListContent: WidgetContent {
    struct Item {
        let key: String
        /// Among the records. Nil for a row that only sums up others.
        let place: Int?
        let label: String
        let value: JSON
        let link: String?
        let date: Cell
        let level: Level?
        let detail: String?
        let route: String?

        var json: JSON {
            var json: JSONObject = [
                "key": .string(key), "label": .string(label), "value": value, "link": JSON(link),
                "date": JSON(date.number == nil ? date.position.map { Int($0) } : nil), "level": JSON(level?.rawValue),
                "detail": JSON(detail),
            ]
            if case .date = date { json["isDay"] = true }
            json["route"] = route.map(JSON.string)
            return .object(json)
        }
    }

    /// Empty only where that is good news.
    let items: [Item]
    let format: NumberFormat
    let isOrdered: Bool
    let caption: String?
    let records: Records

    var json: JSONObject {
        [
            "items": .array(items.map(\.json)), "format": format.json, "ordered": .bool(isOrdered),
            "caption": JSON(caption),
        ]
    }
}

extension ListContent: OfferedRows {
    func place(ofKey key: String) -> Int? { items.map(\.key).index(ofUnrepeated: key).flatMap { items[$0].place } }

    func label(of place: Int) -> String { items.first { $0.place == place }?.label ?? "" }

    func place(ofFinding name: String) -> Int? { items.filter { $0.label == name }.only?.place }
}
