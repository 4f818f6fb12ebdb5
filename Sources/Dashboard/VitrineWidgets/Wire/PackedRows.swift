import VitrineFlow
import VitrineJSON

/// A chart's `points` as columns, with no more digits than can be drawn or read. docs/protocol.md has the format.
///
/// A page that has followed the changes holds exactly what a new one is sent.
struct PackedRows: Packable {
    let event = "columns"
    private let rows: [JSON]
    /// The most that any of its figures is written with, if that is set.
    private let decimals: Int?

    init(_ value: JSON, decimals: Int?) {
        (rows, self.decimals) = (value.array ?? [], decimals)
    }

    var whole: JSON? { rows.isEmpty ? .none : packet(dropping: 0, keeping: 0, precisions) }

    func change(from old: PackedRows) -> JSON? {
        let precisions = precisions
        guard let first = rows.first, let start = old.rows.firstIndex(of: first), old.precisions == precisions else {
            return nil
        }
        return packet(dropping: start, keeping: zip(old.rows[start...], rows).prefix { $0 == $1 }.count, precisions)
    }

    private var precisions: [Precision] {
        (rows.first?.array?.indices ?? 0..<0).dropFirst().map { column in
            Precision(for: rows.lazy.compactMap { $0[column]?.double }, decimals: decimals)
        }
    }

    private func packet(dropping dropped: Int, keeping kept: Int, _ precisions: [Precision]) -> JSON {
        let added = rows[kept...]
        let places = added.compactMap { $0[0]?.int }
        let x = places.count == added.count ? PackedNumbers.text(ofEvenlySpaced: places).map(JSON.string) : nil
        let columns = zip(1..., precisions).map { column, precision in
            precision.pack(added.map { $0[column]?.double })
        }
        return [
            "drop": .integer(dropped), "keep": .integer(kept), "x": x ?? .array(added.map { $0[0] ?? .null }),
            "columns": .array(columns),
        ]
    }
}
