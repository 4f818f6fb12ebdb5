import VitrineFormats
import VitrineJSON
import VitrineSupport

/// One viewer's sort, filter and page.
struct TableQuery: Equatable, Sendable {
    struct Sort: Equatable, Sendable {
        let column: FieldPath
        let isDescending: Bool
    }

    var sort: Sort?
    var filter = ""
    var page = 1
}

/// A table's rows with their keys. It is `Sendable` so that a long one can be worked on off the loop.
struct TableRows: Sendable {
    let rows: [JSON]
    let keys: [String]
    private let columns: [JSON]

    /// Without a `key`, a row is known by an id or a name if all differ, and otherwise by its whole content.
    init(rows: [JSON], columns: [JSON], key: FieldPath?) {
        self.rows = rows
        self.columns = columns
        let column = { (path: FieldPath) in rows.map { (path.find(in: $0) ?? nil).wholeText } }
        let guesses: [FieldPath] = ["id", "key", "pid", "name", FieldPath(columns.first?["key"]?.string ?? "id")]
        let present = guesses.filter { $0.find(in: rows.first ?? .null) != nil }
        let unique: [String]? = present.lazy.map(column).first { Set($0).count == rows.count }
        keys = (key.map(column) ?? unique ?? rows.map(Self.digest)).map(Self.shortened).madeUnique
    }

    /// The `page` Output.
    func page(for query: TableQuery, size: Int) -> JSON {
        let paths = columns.map { FieldPath($0["key"]?.string ?? "") }
        let cell = { (index: Int, path: FieldPath) in path.find(in: rows[index]) ?? nil }
        var order = Array(rows.indices)
        let words = query.filter.lowercased().split(whereSeparator: \.isWhitespace)
        if !words.isEmpty {
            order = order.filter { index in
                let text = paths.map { cell(index, $0).wholeText }.joined(separator: " ").lowercased()
                return words.allSatisfy(text.contains)
            }
        }
        if let sort = query.sort {
            order = order.map { ($0, SortKey(cell($0, sort.column))) }
                .sorted { $0.1.precedes($1.1, descending: sort.isDescending) }.map(\.0)
        }
        let pages = max((order.count + size - 1) / size, 1)
        let page = min(max(query.page, 1), pages)
        let shown = order.dropFirst((page - 1) * size).prefix(size).map { index -> JSON in
            let cells = paths.map { cell(index, $0).cell }
            return ["key": .string(keys[index]), "cells": .array(cells)]
        }
        return [
            "columns": .array(columns), "rows": .array(shown),
            "sort": query.sort.map { ["column": .string("\($0.column)"), "descending": .bool($0.isDescending)] } ?? nil,
            "filter": .string(query.filter), "page": .integer(page), "pages": .integer(pages),
            "total": .integer(order.count),
        ]
    }

    /// A key goes into a URL.
    private static func shortened(_ key: String) -> String {
        key.utf8.count <= 200 && !key.isEmpty ? key : digest(.string(key))
    }

    private static func digest(_ row: JSON) -> String {
        String(stableHash(of: row.bytes), radix: 36)
    }
}

/// Numbers sort before text, and blanks go last in either direction.
private enum SortKey: Comparable {
    case number(Double)
    case text(String)
    case blank

    init(_ cell: JSON) {
        self =
            cell.numeric.map(Self.number) ?? (cell.displayText.isEmpty ? .blank : .text(cell.displayText.lowercased()))
    }

    func precedes(_ other: SortKey, descending: Bool) -> Bool {
        descending && self != .blank && other != .blank ? other < self : self < other
    }
}
