import VitrineSupport

/// Keeps recent samples through a crash. A batch is one row for all series, so writing it dirties few pages.
///
/// A sample takes 20 bytes: its series' id in 4, its time in 8 and its value in 8, all little-endian. A series' `filed`
/// is the last batch whose samples are among its points already.
struct HistoryJournal {
    private static let sampleSize = 20
    static let lastBatch = "coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'journal'), 0)"

    private let connection: Connection

    init(_ connection: Connection) {
        self.connection = connection
    }

    func append(_ samples: [(series: SeriesName, sample: Sample)]) throws {
        guard !samples.isEmpty else { return }
        var (ids, bytes) = ([SeriesName: Int](), [UInt8]())
        for (series, sample) in samples {
            let id = try ids[series] ?? HistoryTables(connection).id(of: series)
            ids[series] = id
            bytes.append(UInt64(id), size: 4)
            bytes.append(UInt64(truncatingIfNeeded: sample.time), size: 8)
            bytes.append(sample.value.bitPattern, size: 8)
        }
        try connection.run("INSERT INTO journal (samples) VALUES (?)", .blob(bytes))
    }

    /// What was recorded and not filed, by widget.
    func replay() throws -> [String: Samples] {
        let known = try connection.query("SELECT id, widget, name, filed FROM series") {
            ($0.integer(0), (widget: $0.text(1), name: $0.text(2), filed: $0.integer(3)))
        }
        let series = Dictionary(known) { first, _ in first }
        var samples: [String: Samples] = [:]
        _ = try connection.query("SELECT batch, samples FROM journal ORDER BY batch") { row in
            let (batch, bytes) = (row.integer(0), row.bytes(1))
            for start in stride(from: 0, through: bytes.count - Self.sampleSize, by: Self.sampleSize) {
                let sample = Sample(
                    time: Int(truncatingIfNeeded: bytes.number(at: start + 4, size: 8)),
                    value: Double(bitPattern: bytes.number(at: start + 12, size: 8)))
                guard let owner = series[Int(bytes.number(at: start, size: 4))], batch > owner.filed,
                    sample.value.isFinite
                else { continue }
                _ = samples[owner.widget, default: Samples()].add(sample, to: owner.name)
            }
        }
        return samples
    }

    func drop(through batch: Int) throws {
        try connection.run("DELETE FROM journal WHERE batch <= ?", .integer(batch))
    }
}

extension [UInt8] {
    fileprivate mutating func append(_ number: UInt64, size: Int) {
        for place in 0..<size { append(UInt8(truncatingIfNeeded: number >> (8 * place))) }
    }

    fileprivate func number(at start: Int, size: Int) -> UInt64 {
        self[start..<start + size].reversed().reduce(0) { $0 << 8 | UInt64($1) }
    }
}
