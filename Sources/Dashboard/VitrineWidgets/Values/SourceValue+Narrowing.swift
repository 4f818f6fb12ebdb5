import VitrineFormats
import VitrineJSON
import VitrineSupport

// How a board's variables and its range narrow a value down.
extension SourceValue {
    /// The times that dated rows must have. Nil where all are shown, or the source has done the choosing.
    var span: ClosedRange<Timestamp>? {
        guard let range, traits?.followsRange != true, traits?.isOfPresent != true else { return nil }
        let bounds = range.bounds(at: now)
        return bounds.lowerBound...bounds.upperBound + (range.endsNow ? Timestamp.slack : 0)
    }

    /// The places of the cells that lie in `span`; a day does if any of it does. Nil unless they are dates or times.
    func rows(of column: Column, in span: ClosedRange<Timestamp>) -> [Int]? {
        guard [.time, .date].contains(column.kind) else { return nil }
        let days = zone.day(at: span.lowerBound)...max(zone.day(at: span.upperBound), zone.day(at: span.lowerBound))
        return column.cells.indices.filter { row in
            switch column.moment(at: row) {
            case .time(let time): span.contains(time)
            case .date(let day): days.contains(day)
            default: false
            }
        }
    }

    /// The rows' own dates: their first column, or one that is named as a date is. A certificate's `expires` is neither.
    func dates(of records: Records) -> Column? {
        Self.dateFields(of: records).lazy.map { records.column($0) }.first {
            [.time, .date].contains($0.doubt?.kind ?? $0.kind)
        }
    }

    private static func dateFields(of records: Records) -> [FieldPath] {
        records.names.enumerated().filter { $0 == 0 || ColumnName($1).isTime }.map { FieldPath($1) }
    }

    /// Those of the rows that lie in `span`, by the date at `path` or else by their own. Nil if they have none.
    func records(_ records: Records, in span: ClosedRange<Timestamp>?, by path: FieldPath? = nil) -> Records? {
        guard let span else { return nil }
        for field in path.map({ [$0] }) ?? Self.dateFields(of: records) {
            let column = records.column(field, for: path == nil ? .any : .dates)
            if !column.cells.allSatisfy(\.isBlank), let rows = rows(of: column, in: span) {
                return records.keeping(rows)
            }
        }
        return nil
    }

    /// For a widget that picks one figure by its path: the value with only the rows that pass the filter and, in a range
    /// that is over, had come by its end. Nil if no row is left.
    func narrowed(toPick paths: [FieldPath?]) throws -> SourceValue? {
        let value = try narrowedByRows(toPick: paths)
        // The first series would pass for all.
        if traits?.rowsAge == true, let count = value?.json["items"]?.array?.count, count > 1,
            let inner = paths.compactMap({ $0?.description }).first(where: { $0.hasPrefix("value.") })
        {
            throw WidgetError(
                "That is only the first of \(count) values. For all, give the source \"field: \(inner.dropFirst(6))\".")
        }
        return value
    }

    private func narrowedByRows(toPick paths: [FieldPath?]) throws -> SourceValue? {
        let past = range?.isPast == true ? span.map { min($0.lowerBound, 0)...$0.upperBound } : nil
        guard !filter.isEmpty || past != nil else { return self }
        // A figure that stands beside the list would be the same for every choice.
        let key = json.object?.filter { $0.value.array != nil }.only.map(\.key).flatMap { key in
            traits?.holdsSeries == true || paths.allSatisfy { $0?.description.hasPrefix(key + ".") == true } ? key : nil
        }
        guard let list = (key.flatMap { json[$0] } ?? json).array else {
            guard filter.isEmpty else {
                throw WidgetError("\"filter\" needs a figure that is picked from a list of rows; \(json.outline).")
            }
            return self
        }
        let filtered = try records(of: list)
        let dated = list.count > 1 ? records(filtered, in: past) : nil
        let kept = dated ?? filtered
        guard !kept.rows.isEmpty || list.isEmpty else { return nil }

        var value = self
        (value.json, value.notations, value.isDated) = (.array(kept.rows), kept.keptNotations, dated != nil)
        if let key, var object = json.object {
            object[key] = value.json
            if traits?.holdsSeries == true { object["value"] = kept.rows.first?.presentFigure ?? .null }
            value.json = .object(object)
        }
        return value
    }
}

extension JSON {
    /// The label under which `identity` has the name of a series' query.
    static let queryLabel = "__query__"

    /// A series' labels, and its query as one more, since two queries may give the same.
    var identity: JSON {
        var labels = self["labels"]?.object ?? [:]
        labels[Self.queryLabel] = self["query"]
        return .object(labels)
    }

    /// Of a series, or of an item of an instant query.
    var presentFigure: JSON? { self["points"].map { $0.array?.last?[1] } ?? self["value"] }
}

extension Timestamp {
    /// A job's clock may be this much ahead of ours.
    static let slack = 5000
}
