import VitrineJSON
import VitrineSupport

extension Dataset {
    /// `columns` and `rows`. A cell that does not fit its column is null, and `marked` has its text.
    package func json(in order: [Int]? = nil) -> JSONObject {
        var marked: [JSON] = []
        let rows = (order ?? Array(rows)).enumerated().map { place, row in
            JSON.array(
                columns.enumerated().map { index, column in
                    guard column.isMisfit(at: row) else { return column[row].json }
                    marked.append(["row": .integer(place), "column": .integer(index), "text": column[row].json])
                    return .null
                })
        }
        let described = columns.map { column -> JSON in
            ["name": .string(column.name), "type": .string(column.kind.rawValue), "unit": JSON(column.notation.unit)]
        }
        var json: JSONObject = ["columns": .array(described), "rows": .array(rows)]
        if !marked.isEmpty { json["marked"] = .array(marked) }
        return json
    }

    package func csv(in order: [Int]? = nil) -> [UInt8] {
        var bytes = Array(columns.map { CSVCell.text($0.name) }.joined(separator: ",").utf8) + "\r\n".utf8
        for row in order ?? Array(rows) {
            let line = columns.map { CSVCell.cell($0[row]) }.joined(separator: ",")
            bytes += (line.isEmpty ? "\"\"" : line).utf8
            bytes += "\r\n".utf8
        }
        // Without the mark, Excel reads a file in the machine's own code page.
        return bytes.allSatisfy { $0 < 0x80 } ? bytes : [0xEF, 0xBB, 0xBF] + bytes
    }
}
