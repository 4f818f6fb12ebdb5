import VitrineFormats
import VitrineJSON
import VitrineSupport

struct RowTime: Sendable {
    let name: String
    let time: Timestamp
}

// What a source says of each of its rows, whatever a widget makes of them.
extension SourceValue {
    /// Those that pass the filter. `jq` may have left none.
    private var items: [JSON] { (try? records(at: nil))?.rows ?? [] }

    /// By its rows' own levels, if they speak for a widget that shows them.
    var findingsOfRows: [Finding] {
        guard traits?.rowsHaveLevels == true else { return [] }
        // The filter may name a column that only a later step makes.
        let judged: [JSON] = rowsWithLevels.map { all in (try? records(of: all))?.rows ?? all } ?? items
        return judged.map { row in
            Finding(
                name: row.first(of: "name", "title")?.displayText ?? "", level: Level(word: row["level"]) ?? .ok,
                detail: row["detail"]?.label)
        }
    }

    /// When each row was last heard of, if they age by themselves.
    var rowTimes: [RowTime] {
        guard traits?.rowsAge == true else { return [] }
        return items.compactMap { row in
            row["date"]?.string.flatMap(DateText.milliseconds(parsing:))
                .map { RowTime(name: row["label"]?.displayText ?? "", time: $0) }
        }
    }
}
