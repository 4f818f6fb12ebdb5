import VitrineFormats
import VitrineSupport

/// Whose figure each of some long rows is, as the `shop` of `day, shop, sales`.
struct Owners {
    /// In order of first appearance.
    private(set) var names: [String] = []
    /// For each row, its place in `names`.
    private(set) var ofRow: [Int] = []

    init(names: [String], ofRow: [Int]) { (self.names, self.ofRow) = (names, ofRow) }

    init(_ columns: [Column], rows: [Int], ignoringCase: Bool = false) {
        var places: [String: Int] = [:]
        ofRow = Array(repeating: 0, count: columns.first?.cells.count ?? 0)
        for row in rows {
            let parts = columns.map { $0[row].isBlank ? "(blank)" : $0[row].json.wholeText }
            let name = parts.only ?? parts.joined(separator: " · ")
            let key = ignoringCase ? name.lowercased() : name
            ofRow[row] = places[key] ?? names.count
            if places.updateValue(ofRow[row], forKey: key) == nil { names.append(name) }
        }
    }

    /// The owners that rows plainly have, if they do. A payee or a remark is no owner, though it is text too.
    init?(guessingAmong candidates: [Column], x: Column, rows: [Int]) {
        let placeCount = Set(rows.map { x[$0] }).count
        let each = candidates.prefix(12).filter { placeCount < rows.count || ColumnName($0.name).isOwner }
            .map { (column: $0, owners: Owners([$0], rows: rows)) }
            .filter { $0.owners.names.count > 1 }
        func isGrid(_ owners: Owners) -> Bool {
            rows.count * 2 > placeCount * owners.names.count
                && owners.slots(for: rows, along: x).places.count == placeCount
        }

        if placeCount < rows.count {
            let named = each.filter { ColumnName($0.column.name).isOwner }
            let few = each.filter { $0.owners.names.count * 2 <= rows.count }
            let together = [named, few].lazy.filter { $0.count > 1 }.map { Owners($0.map(\.column), rows: rows) }
            if let grid = (named + each).map(\.owners).first(where: isGrid) ?? together.first(where: isGrid) {
                self = grid
                return
            }
        }
        // Sensors that report at times of their own share no places, so only the column's name gives them away.
        let named = each.first { column, owners in
            let recur =
                owners.names.count * 3 <= rows.count * 2 || placeCount < rows.count && owners.names.count < rows.count
            return ColumnName(column.name).isOwner && recur && rows.count * owners.names.count <= Plot.mostCells
        }
        guard x.kind != .text, let named else { return nil }
        self = named.owners
    }

    /// In a log, one service's "up" would hide another's "down". So a column that might name them is never passed over.
    init?(ofStatesAmong candidates: [Column], x: Column, rows: [Int]) throws {
        let named = candidates.filter { ColumnName($0.name).isOwner }
        if let owners = named.isEmpty ? Owners(guessingAmong: candidates, x: x, rows: rows) : Owners(named, rows: rows)
        {
            self = owners
            return
        }
        guard let doubtful = candidates.first(where: { !ColumnName($0.name).isRemark && Set($0.cells).count > 1 })
        else { return nil }
        throw WidgetError(
            "Say whose state each row is, as with \"series-by: \(doubtful.name.cut(to: 80))\"; or \"series-by: none\".")
    }

    /// For each owner, the first of those rows that is theirs.
    func firstRows(among rows: [Int]) -> [Int] {
        rows.uniqued { ofRow[$0] }
    }

    /// The places along `x`, and each row's among them. A place is repeated as often as one owner has a row there.
    func slots(for rows: [Int], along x: Column) -> (places: [Cell], slots: [Int]) {
        struct Visit: Hashable {
            let place: Cell
            let owner: Int
        }
        var (places, slotsAt, visits) = ([Cell](), [Cell: [Int]](), [Visit: Int]())
        let slots = rows.map { row in
            let (place, visit) = (x[row], Visit(place: x[row], owner: ofRow[row]))
            let earlier = visits[visit, default: 0]
            visits[visit] = earlier + 1
            if slotsAt[place, default: []].count == earlier {
                slotsAt[place, default: []].append(places.count)
                places.append(place)
            }
            return slotsAt[place]?[earlier] ?? 0
        }
        return (places, slots)
    }
}
