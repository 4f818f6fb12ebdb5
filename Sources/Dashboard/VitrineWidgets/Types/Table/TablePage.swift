import VitrineFlow
import VitrineJSON

/// What one viewer sees of a table.
struct TablePage: Sendable {
    struct Row {
        let key: String
        let cells: [JSON]
        /// The places of the cells that do not fit their columns.
        let marked: [Int]
        let isTotal: Bool
        /// The board that it opens, if not its own record.
        let route: Route?
        /// For each cell, its level, its link and its trend, where it has those.
        let extras: [JSONObject]

        var json: JSON {
            var json: JSONObject = ["key": .string(key), "cells": .array(cells)]
            if !marked.isEmpty { json["marked"] = .array(marked.map(JSON.integer)) }
            if isTotal { json["isTotal"] = true }
            json["route"] = route.map { .string($0.description) }
            if extras.contains(where: { !$0.isEmpty }) { json["extras"] = .array(extras.map(JSON.object)) }
            return .object(json)
        }
    }

    var headings: [TableHeading] = []
    var rows: [Row] = []
    let query: TableQuery
    var pages = 1
    var total = 0
    /// The foot of each column, over all the rows that pass the filter.
    var totals: [Double?] = []

    var json: JSON {
        var json: JSONObject = [
            "columns": .array(headings.map(\.json)), "rows": .array(rows.map(\.json)),
            "sort": query.sort.map { ["column": .string("\($0.column)"), "descending": .bool($0.isDescending)] } ?? nil,
            "filter": .string(query.filter), "page": .integer(min(max(query.page, 1), pages)), "pages": .integer(pages),
            "total": .integer(total),
        ]
        if !totals.isEmpty { json["totals"] = .array(totals.map(JSON.init)) }
        return .object(json)
    }
}
