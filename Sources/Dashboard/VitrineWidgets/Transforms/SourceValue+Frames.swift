import VitrineFormats
import VitrineJSON

extension SourceValue {
    /// Nil if there is nothing yet.
    func frames() throws -> [Frame]? {
        guard let all = seriesList else {
            return try rows(at: nil).map(unfilteredRecords).map { records in
                let columns = records.names.map { records.column(FieldPath($0)) }
                return [Frame(fields: columns.map { Frame.Field(name: $0.name, kind: $0.kind, cells: $0.cells) })]
            }
        }
        let moment = range?.isBehind == true ? range?.bounds(at: now).upperBound : time
        return all.map { series in
            let sampled = series["points"]?.array?.filter { $0[1]?.isNull == false }
            let points = sampled ?? [[JSON(moment ?? now), series["value"] ?? .null]]
            return Frame(fields: [
                Frame.Field(
                    name: Frame.timeName, kind: .time, cells: points.map { $0[0]?.int.map(Cell.time) ?? .missing }),
                Frame.Field(
                    name: series.first(of: "label", "name")?.displayText ?? Frame.valueName, kind: .number,
                    cells: points.map { Cell($0[1]?.double) }, identity: series.identity),
            ])
        }
    }
}
