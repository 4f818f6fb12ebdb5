import CVitrinePostgres
import Dispatch
import Glibc
import VitrineClient
import VitrineFormats
import VitrineJSON
import VitrineLoop
import VitrineSupport

/// libpq, through its calls that never wait, so that the deadline holds whatever the server or the network does.
final class PostgresConnection: DatabaseConnection, @unchecked Sendable {
    private static let library: LibPQ? = {
        var functions = LibPQ()
        return load_LibPQ(&functions) ? functions : nil
    }()

    let isReusable = true
    private let pq: LibPQ
    private let handle: OpaquePointer?
    private let address: DatabaseAddress
    private var isQueryRunning = false

    init(to address: DatabaseAddress, environment: [String: String], by deadline: QueryDeadline) throws {
        guard let pq = Self.library else { throw SourceError(lacking: "libpq") }
        let settings = Self.settings(for: address, environment: environment)
        let (names, values) = (CStringList(settings.map(\.key)), CStringList(settings.map(\.value)))
        (self.pq, self.address) = (pq, address)
        handle = withExtendedLifetime((names, values)) { pq.PQconnectStartParams(names.constant, values.constant, 0) }
        // Otherwise a server's notices would go to our log.
        _ = pq.PQsetNoticeProcessor(handle, { _, _ in }, nil)
        var state = pq.PQstatus(handle) == CONNECTION_BAD ? PGRES_POLLING_FAILED : PGRES_POLLING_WRITING
        while state != PGRES_POLLING_OK {
            guard state != PGRES_POLLING_FAILED else { throw refusal }
            try deadline.wait(on: pq.PQsocket(handle), for: state == PGRES_POLLING_READING ? POLLIN : POLLOUT)
            state = pq.PQconnectPoll(handle)
        }
        _ = pq.PQsetnonblocking(handle, 1)
    }

    deinit {
        if isQueryRunning { cancel() }
        pq.PQfinish(handle)
    }

    private static func settings(for address: DatabaseAddress, environment: [String: String]) -> [(
        key: String, value: String
    )] {
        var settings = [
            "host": address.server?.hostToResolve ?? "", "port": "\(address.server?.port ?? 0)",
            "dbname": address.database, "user": address.login?.username ?? "",
            "password": address.login?.password ?? "",
            "application_name": "Vitrine",
        ]
        settings.merge(address.options) { $1 }
        settings["client_encoding"] = "UTF8"
        // Before version 16, libpq does not know of the system's authorities.
        if settings["sslrootcert"] == "system" { settings["sslmode"] = settings["sslmode"] ?? "verify-full" }
        if settings["sslmode"] == "verify-full", settings["sslrootcert"] ?? "system" == "system" {
            settings["sslrootcert"] = SystemAuthorities(environment: environment).bundlePath
        }
        return Array(settings)
    }

    /// Every setting ends with the transaction, so a pooler such as PgBouncer passes none of them on.
    func begin(_ query: SQLQuery, limit: Duration, by deadline: QueryDeadline) throws {
        let zone = query.zone.map { "TimeZone = '\($0.name.replacing("'", with: "''"))'" }
        let settings = [
            "statement_timeout = \(limit.milliseconds)", "DateStyle = ISO", "extra_float_digits = 3",
            "bytea_output = hex", zone,
        ]
        let commands = ["BEGIN READ ONLY"] + settings.compactMap { $0.map { "SET LOCAL \($0)" } }
        try complete(pq.PQsendQuery(handle, commands.joined(separator: "; ")), by: deadline)
    }

    func rows(of query: SQLQuery, by deadline: QueryDeadline) throws -> ResultRows {
        isQueryRunning = true
        // A prepared statement cannot be several.
        try complete(pq.PQsendPrepare(handle, "", query.text, 0, nil), by: deadline)
        var types: [PostgresType] = []
        var rows = ResultRows([], mostRows: query.mostRows)
        try complete(pq.PQsendDescribePrepared(handle, ""), by: deadline) { result in
            let places = 0..<pq.PQnfields(result)
            let divides = ["/", "avg", "stddev", "var_", "variance"].contains(where: query.text.lowercased().contains)
            try query.check(columnCount: places.count, parameterCount: Int(pq.PQnparams(result)))
            types = places.map {
                PostgresType(
                    id: pq.PQftype(result, $0),
                    mayBeQuotient: divides && pq.PQftable(result, $0) == 0 && pq.PQfmod(result, $0) < 0)
            }
            rows.columns = zip(places, types).map {
                ResultColumn(pq.PQfname(result, $0).map { String(cString: $0) } ?? "", $1.kind, zone: query.zone)
            }
        }

        let values = CStringList(query.parameters.map(\.postgresText))
        let isSent = withExtendedLifetime(values) {
            pq.PQsendQueryPrepared(handle, "", Int32(clamping: query.parameters.count), values.constant, nil, nil, 0)
        }
        _ = pq.PQsetSingleRowMode(handle)
        try complete(isSent, by: deadline) { result in
            guard pq.PQresultStatus(result) == PGRES_SINGLE_TUPLE, pq.PQnfields(result) == types.count else { return }
            try rows.append { index, column in
                guard pq.PQgetisnull(result, 0, Int32(index)) == 0, let bytes = pq.PQgetvalue(result, 0, Int32(index))
                else {
                    return (.null, 0)
                }
                let text = String(cString: bytes)
                return (types[index].value(of: text, in: &column), text.utf8.count)
            }
        }
        isQueryRunning = false
        try complete(pq.PQsendQuery(handle, "ROLLBACK"), by: deadline)
        return rows
    }

    /// Sees through a command that has just been sent, and passes on each of its results.
    private func complete(
        _ isSent: Int32, by deadline: QueryDeadline, each receive: (OpaquePointer) throws -> Void = { _ in }
    ) throws {
        guard isSent == 1 else { throw breakage }
        while true {
            while pq.PQisBusy(handle) == 1 {
                try deadline.wait(on: pq.PQsocket(handle), for: pq.PQflush(handle) == 1 ? POLLIN | POLLOUT : POLLIN)
                guard pq.PQconsumeInput(handle) == 1 else { throw breakage }
            }
            guard let result = pq.PQgetResult(handle) else { return }
            defer { pq.PQclear(result) }
            guard pq.PQresultStatus(result) != PGRES_FATAL_ERROR else {
                isQueryRunning = false
                throw failure(in: result)
            }
            try receive(result)
        }
    }

    /// The request to cancel is a connection of its own, which has no deadline.
    private func cancel() {
        guard let request = pq.PQgetCancel(handle).map({ UInt(bitPattern: $0) }) else { return }
        DispatchQueue.global().async { [pq] in
            var message = [CChar](repeating: 0, count: 256)
            _ = pq.PQcancel(OpaquePointer(bitPattern: request), &message, Int32(message.count))
            pq.PQfreeCancel(OpaquePointer(bitPattern: request))
        }
    }

    // MARK: Errors

    /// With several addresses or attempts, libpq tells of each, and the last says the most.
    private var lastWords: String {
        let lines = pq.PQerrorMessage(handle).map { String(cString: $0) }?.split(separator: "\n") ?? []
        let line = lines.first { $0.contains("FATAL:") } ?? lines.last { $0.first != "\t" } ?? "the connection broke"
        return String(
            line.firstRange(of: " failed: ").flatMap { line.hasPrefix("connection to") ? line[$0.upperBound...] : nil }
                ?? line)
    }

    private var breakage: SourceError { SourceError("The connection to PostgreSQL broke: \(lastWords).") }

    private var refusal: any Error {
        let words = lastWords
        if words.hasPrefix("FATAL:") || words.contains("password") {
            let isLogin = ["password", "role", "does not exist"].contains(where: words.contains)
            return SourceError(
                "PostgreSQL", says: String(words.trimmingPrefix("FATAL:").trimmingPrefix("fe_sendauth:")),
                advice: isLogin ? "Check the user, the password and the database in \"url\"." : nil)
        }
        guard !["SSL", "ssl", "certificate", "invalid connection option"].contains(where: words.contains) else {
            return SourceError("PostgreSQL's library", says: words, advice: "Check the parameters in \"url\".")
        }
        return address.unreachable(words.prefix(1).lowercased() + words.dropFirst())
    }

    private func failure(in result: OpaquePointer) -> SourceError {
        let field = { [pq] (code: Unicode.Scalar) in
            pq.PQresultErrorField(result, Int32(code.value)).map { String(cString: $0) }
        }
        guard let message = field("M") else { return breakage }
        // Class 42 is of syntax, names and rights.
        let advice = field("H") ?? (field("C")?.hasPrefix("42") == true ? "Check \"query\"." : nil)
        return SourceError("PostgreSQL", says: message, advice: advice)
    }
}

extension SQLParameter {
    /// The server reads it as whatever type its place calls for.
    fileprivate var postgresText: String {
        switch self {
        case .text(let text), .bare(let text): text
        case .count(let count): "\(count)"
        case .instant(let time): DateText.iso(time)
        }
    }
}
