import VitrineJSON

/// How a column's numbers were written, which JSON does not keep.
package struct Notation: Equatable, Sendable {
    package enum Declared: String, Sendable {
        /// It may hold dates, but its digits are no numbers.
        case text
        /// Numbers, of which those with more digits than JSON keeps are written as text.
        case decimal
        /// Times without a zone, in ISO 8601, whose `T` is for programs.
        case localTime
    }

    /// More than this are no exceptions any more, and would weigh on every stored reading.
    private static let mostSpellings = 2000

    /// A sign such as `£` or `%`.
    package var unit: String?
    package var isUnitFirst = false
    /// The most digits after the decimal mark.
    package var decimals: Int?
    package var isGrouped = false
    /// The file's decimal mark, for a column that stayed text because of some of its cells.
    var mark: DecimalMark?
    /// By row, the cells that all this would not give back, such as `1.10` beside `1.9`, and `+Inf`.
    package fileprivate(set) var spellings: [Int: String] = [:]

    /// The type that a database gave the column, where its cells could be taken for another's.
    package var declared: Declared?

    package init() {}

    mutating func note(_ number: WrittenNumber, as value: WrittenNumber.Value) {
        if unit == nil, !number.unit.isEmpty { (unit, isUnitFirst) = (number.unit, number.isUnitFirst) }
        decimals = max(decimals ?? 0, value.decimals.map(Int.init) ?? value.number.writtenDecimals ?? 0)
        isGrouped = isGrouped || value.isGrouped
    }

    func keeping(_ rows: [Int]) -> Notation {
        var notation = self
        notation.spellings = spellings.renumbered(keeping: rows)
        return notation
    }

    mutating func keep(_ text: String, ofRow row: Int) {
        if spellings.count < Self.mostSpellings { spellings[row] = text }
    }

    /// Whether it says anything that the numbers do not.
    var isTelling: Bool { unit != nil || decimals ?? 0 > 0 || isGrouped || mark != nil || !spellings.isEmpty }

    /// One of its numbers as text again.
    package func text(for number: Double) -> String {
        let digits = abs(number).written(
            decimals: decimals ?? number.writtenDecimals ?? 2, grouping: isGrouped ? "," : "")
        return (number < 0 ? "-" : "") + (isUnitFirst ? (unit ?? "") + digits : digits + (unit ?? ""))
    }
}

extension [String: Notation] {
    /// As it is stored and shared.
    package var json: JSON {
        let columns = sorted { $0.key < $1.key }.map { name, notation -> (String, JSON) in
            let spellings = notation.spellings.sorted { $0.key < $1.key }.map { ("\($0.key)", JSON.string($0.value)) }
            var members: JSONObject = [
                "unit": JSON(notation.unit), "unitFirst": .bool(notation.isUnitFirst),
                "decimals": JSON(notation.decimals), "grouped": .bool(notation.isGrouped),
                "comma": JSON(notation.mark.map { $0 == .comma }), "spellings": .object(JSONObject(spellings)),
            ]
            members["declared"] = notation.declared.map { .string($0.rawValue) }
            return (name, .object(members))
        }
        return .object(JSONObject(columns))
    }

    package init(stored: JSON?) {
        self = [:]
        for (name, json) in stored?.object ?? [:] {
            var notation = Notation()
            (notation.unit, notation.isUnitFirst) = (json["unit"]?.string, json["unitFirst"] == true)
            notation.decimals = json["decimals"]?.int.map { Swift.min(Swift.max($0, 0), 64) }
            notation.isGrouped = json["grouped"] == true
            notation.declared = json["declared"]?.string.flatMap(Notation.Declared.init)
            notation.mark = json["comma"]?.bool.map { $0 ? .comma : .point }
            for (row, text) in json["spellings"]?.object ?? [:] { notation.spellings[Int(row) ?? -1] = text.string }
            self[name] = notation
        }
    }
}

/// A value, with the notation of its columns if it was a CSV.
public struct NotedValue: Equatable, Sendable {
    /// The value itself.
    public let json: JSON
    package let notations: [String: Notation]

    package init(_ json: JSON, notations: [String: Notation] = [:]) { (self.json, self.notations) = (json, notations) }
}

extension Dictionary where Key == Int {
    /// What is noted of those rows, under their places among them.
    func renumbered(keeping rows: [Int]) -> Self {
        isEmpty
            ? self
            : Dictionary(uniqueKeysWithValues: rows.indices.compactMap { row in self[rows[row]].map { (row, $0) } })
    }
}
