import CVitrineMariaDB
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// MySQL and MariaDB.
final class MySQLConnection: DatabaseConnection, @unchecked Sendable {
    private static let hour = 3_600_000

    let isReusable = true
    private let session: MySQLSession
    private let connectAgain: (QueryDeadline) throws -> MySQLSession

    init(to address: DatabaseAddress, environment: [String: String], by deadline: QueryDeadline) throws {
        connectAgain = { try MySQLSession(to: address, environment: environment, by: $0) }
        session = try connectAgain(deadline)
    }

    /// A read-only transaction would not do, since DROP TABLE ends it and goes ahead.
    func begin(_ query: SQLQuery, limit: Duration, by deadline: QueryDeadline) throws {
        let timeout =
            session.isMariaDB
            ? "max_statement_time = \(limit / .seconds(1))" : "max_execution_time = \(limit.milliseconds)"
        // A server knows zones by name only if their tables have been loaded.
        let zone = query.zone.map { $0 == .utc ? "'+00:00'" : "'\($0.name.escaping("'\\"))'" } ?? "DEFAULT"
        do {
            try session.execute("SET SESSION TRANSACTION READ ONLY", by: deadline)
            try session.execute("SET SESSION autocommit = 1, \(timeout), time_zone = \(zone)", by: deadline)
        } catch {
            session.sever()
            throw error
        }
    }

    func rows(of query: SQLQuery, by deadline: QueryDeadline) throws -> ResultRows {
        var (rows, types) = try run(query, by: deadline)
        for index in types.indices where types[index] == MYSQL_TYPE_TIMESTAMP && query.zone == nil {
            try placeInTime(column: index, of: &rows, by: deadline)
        }
        return rows
    }

    private func run(_ query: SQLQuery, by deadline: QueryDeadline) throws -> (ResultRows, [enum_field_types]) {
        let statement = try MySQLStatement(in: session)
        defer { withExtendedLifetime(statement) {} }
        do {
            return (try session.talk(until: deadline) { try statement.rows(of: query) }, statement.fields.map(\.type))
        } catch {
            session.sever()
            if error is QueryDeadline.Passed { cancel() }
            throw error
        }
    }

    /// The server does not notice that a client has gone until it has something to send.
    private func cancel() {
        let (id, deadline) = (session.my.mysql_thread_id(session.handle), QueryDeadline(after: .seconds(2)))
        try? connectAgain(deadline).execute("KILL QUERY \(id)", by: deadline)
    }

    /// A TIMESTAMP is an instant, but comes as a time in the session's zone, whose rules only the server knows. Setting
    /// the session to UTC instead would change what NOW() and CURDATE() mean in the query.
    private func placeInTime(column: Int, of result: inout ResultRows, by deadline: QueryDeadline) throws {
        result.columns[column].notation = nil
        let clocks = result.rows.map { $0[column].string.flatMap(DateText.milliseconds(parsing:)) }
        let samples = clocks.compactMap { $0.map { $0 / 1000 * 1000 } }.uniqued { $0 / Self.hour }
        var offsets: [Int: Int] = [:]
        for start in stride(from: 0, to: samples.count, by: 500) {
            let batch = samples[start...].prefix(500)
            let calls = batch.map { "UNIX_TIMESTAMP('\(DateText.iso($0).dropLast())')" }.joined(separator: ", ")
            let query = SQLQuery(text: "SELECT \(calls)", parameters: [], zone: nil, wallZone: { .utc }, mostRows: 1)
            for (clock, seconds) in zip(batch, try run(query, by: deadline).0.rows.first ?? []) {
                offsets[clock / Self.hour] = seconds.int.flatMap {
                    (1..<1 << 40).contains($0) ? clock - $0 * 1000 : nil
                }
            }
        }
        for case (let row, let clock?) in clocks.enumerated() {
            guard let offset = offsets[clock / Self.hour] else { continue }
            result.rows[row][column] = .string(DateText.iso(clock - offset))
        }
    }
}
