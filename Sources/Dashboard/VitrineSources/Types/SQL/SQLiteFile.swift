import CVitrineSQLite
import Glibc
import VitrineFormats
import VitrineJSON
import VitrineLoop
import VitrineSupport

/// A user's SQLite database. It is opened for each query, so a file that has been replaced is read as it is now.
final class SQLiteFile: DatabaseConnection, @unchecked Sendable {
    let isReusable = false
    private var handle: OpaquePointer?
    /// Viewers see errors, and have no business with the server's folders.
    private let name: String

    init(to address: DatabaseAddress, environment _: [String: String], by _: QueryDeadline) throws {
        guard case .file(let path) = address.place else { throw SourceError("There is no such file.") }
        name = String(path.split(separator: "/").last ?? "/")
        // Opening a named pipe would wait for a writer.
        guard Files.status(path).map({ $0.st_mode & S_IFMT == S_IFREG }) != false else {
            throw SourceError("\(name) is not a regular file. Check the path in \"url\".")
        }
        guard sqlite3_open_v2(path, &handle, SQLITE_OPEN_READONLY, nil) == SQLITE_OK else { throw failure }
    }

    deinit { sqlite3_close_v2(handle) }

    func begin(_: SQLQuery, limit: Duration, by _: QueryDeadline) {
        sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 0)
        sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, 64 << 20)
        // Short of the timeout, so that the error names the lock.
        sqlite3_busy_timeout(handle, Int32(clamping: limit.milliseconds * 3 / 4))
    }

    func rows(of query: SQLQuery, by deadline: QueryDeadline) throws -> ResultRows {
        sqlite3_progress_handler(
            handle, 1000,
            { $0.map { Unmanaged<QueryDeadline>.fromOpaque($0).takeUnretainedValue().hasPassed } == true ? 1 : 0 },
            Unmanaged.passUnretained(deadline).toOpaque())
        defer { sqlite3_progress_handler(handle, 0, nil, nil) }
        let statement = try prepare(query.text)
        defer { sqlite3_finalize(statement) }
        let places = 0..<(sqlite3_stmt_readonly(statement) == 0 ? 0 : sqlite3_column_count(statement))
        try query.check(columnCount: places.count, parameterCount: Int(sqlite3_bind_parameter_count(statement)))
        for (number, parameter) in zip(Int32(1)..., query.parameters) {
            bind(parameter, at: number, of: statement, for: query)
        }

        var rows = ResultRows(places.map { column(at: $0, of: statement, zone: query.zone) }, mostRows: query.mostRows)
        while true {
            let status = sqlite3_step(statement)
            guard status != SQLITE_DONE else { return rows }
            guard status == SQLITE_ROW else { throw failure }
            try rows.append { index, column in
                let value = Self.value(at: Int32(index), of: statement, in: &column)
                return (value, value.string?.utf8.count ?? 8)
            }
        }
    }

    private func prepare(_ text: String) throws -> OpaquePointer? {
        try text.withCString { start in
            var (first, second, tail) = (OpaquePointer?.none, OpaquePointer?.none, UnsafePointer<CChar>?.none)
            guard sqlite3_prepare_v2(handle, start, -1, &first, &tail) == SQLITE_OK else { throw failure }
            guard sqlite3_prepare_v2(handle, tail, -1, &second, nil) != SQLITE_OK || second != nil else { return first }
            for statement in [first, second] { sqlite3_finalize(statement) }
            throw SourceError("A source runs one statement, and its \"query\" has more after a semicolon.")
        }
    }

    /// SQLite takes any number to be less than any text, so what is written as a number is bound as one.
    private func bind(_ parameter: SQLParameter, at number: Int32, of statement: OpaquePointer?, for query: SQLQuery) {
        func bind(_ text: String) {
            vitrine_sqlite_bind_copy(statement, number, text, Int32(clamping: text.utf8.count))
        }
        switch parameter {
        case .text(let text): bind(text)
        case .count(let count): sqlite3_bind_int64(statement, number, Int64(count))
        case .instant(let time):
            let clock = time + (query.zone ?? query.wallZone()).offset(at: time)
            bind(DateText.iso(clock).prefix(19).replacing("T", with: " ").description)
        case .bare(let text):
            switch try? JSON(parsing: text) {
            case .integer(let whole)?: sqlite3_bind_int64(statement, number, Int64(whole))
            case .number(let value)? where text.contains("."): sqlite3_bind_double(statement, number, value)
            default: bind(text)
            }
        }
    }

    /// A declared type only hints at what its cells are: SQLite has no booleans, decimals or times of its own.
    private func column(at index: Int32, of statement: OpaquePointer?, zone: Zone?) -> ResultColumn {
        let type = sqlite3_column_decltype(statement, index).map { String(cString: $0).uppercased() } ?? ""
        let name = sqlite3_column_name(statement, index).map { String(cString: $0) } ?? ""
        var column = ResultColumn(name, type.hasPrefix("BOOL") ? .boolean : .localTime, zone: zone)
        if type.contains("CHAR") || type.contains("TEXT") { column.note { $0.declared = .text } }
        if let scale = type.split(separator: ",").dropFirst().first.flatMap({ Int($0.dropLast().stripped) }),
            (0...15).contains(scale)
        {
            column.note { $0.decimals = scale }
        }
        return column
    }

    private static func value(at index: Int32, of statement: OpaquePointer?, in column: inout ResultColumn) -> JSON {
        func bytes() -> UnsafeRawBufferPointer {
            let start = sqlite3_column_blob(statement, index)
            return UnsafeRawBufferPointer(
                start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(statement, index)))
        }
        switch sqlite3_column_type(statement, index) {
        case SQLITE_INTEGER:
            let whole = Int(sqlite3_column_int64(statement, index))
            return column.kind == .boolean ? column.value(of: "\(whole)") : .integer(whole)
        case SQLITE_FLOAT:
            let number = sqlite3_column_double(statement, index)
            return number.isFinite ? .number(number) : .null
        case SQLITE_TEXT:
            guard let start = sqlite3_column_text(statement, index) else { return "" }
            let text = String(
                decoding: UnsafeBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, index))),
                as: UTF8.self)
            return column.zone != nil && column.kind == .localTime && text.isLocalTime
                ? column.value(of: text) : .string(text)
        case SQLITE_BLOB: return .string(bytes().asHexadecimal)
        default: return .null
        }
    }

    private var failure: any Error {
        let cause = SystemError(code: sqlite3_system_errno(handle))
        guard !cause.isShortage else { return cause }
        let words = sqlite3_errmsg(handle).map { String(cString: $0) } ?? ""
        return switch sqlite3_errcode(handle) {
        case SQLITE_CANTOPEN, SQLITE_NOTADB:
            SourceError("SQLite", says: "\(words): \(name)", advice: "Check the path in \"url\", and who may read it.")
        case SQLITE_ERROR: SourceError("SQLite", says: words, advice: "Check \"query\".")
        default: SourceError("SQLite", says: words)
        }
    }
}

extension String {
    /// Whether it is such as `2026-03-04 09:00:00`, without a zone.
    fileprivate var isLocalTime: Bool {
        let shape = String(
            decoding: utf8.prefix(32).map { (48...57).contains($0) ? 48 : $0 == 84 ? 32 : $0 }, as: UTF8.self)
        return shape.utf8.count >= 16 && "0000-00-00 00:00:00.000000000".hasPrefix(shape)
    }
}
