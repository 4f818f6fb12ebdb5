import CVitrineSQLite
import Glibc

/// A thin wrapper around one SQLite connection.
///
/// It may cross threads because it is opened in SQLite's serialized mode. ``Database`` gives it one job at a time.
final class Connection: Sendable {
    enum Value {
        case integer(Int)
        case real(Double)
        case text(String)
        case json([UInt8])
        case blob([UInt8])
    }

    /// One row of a result, good only while the query's closure runs.
    struct Row {
        fileprivate let statement: OpaquePointer

        func integer(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }
        func real(_ column: Int32) -> Double { sqlite3_column_double(statement, column) }
        func text(_ column: Int32) -> String { String(decoding: bytes(column), as: UTF8.self) }

        func bytes(_ column: Int32) -> [UInt8] {
            let start = sqlite3_column_blob(statement, column)
            return Array(UnsafeRawBufferPointer(start: start, count: Int(sqlite3_column_bytes(statement, column))))
        }
    }

    /// An address rather than a pointer, which cannot be `Sendable`.
    private let address: UInt
    private var handle: OpaquePointer? { OpaquePointer(bitPattern: address) }

    /// Opens a file that exists, or `:memory:`. Closing leaves the file as it is until ``checkpointOnClose()``.
    init(path: String) throws {
        var opened: OpaquePointer?
        let status = sqlite3_open_v2(path, &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_FULLMUTEX, nil)
        address = UInt(bitPattern: opened)
        try check(status)
        vitrine_sqlite_checkpoint_on_close(handle, 0)
        sqlite3_busy_timeout(handle, 2000)
    }

    deinit {
        while let statement = sqlite3_next_stmt(handle, nil) { sqlite3_finalize(statement) }
        sqlite3_close(handle)
    }

    func checkpointOnClose() {
        vitrine_sqlite_checkpoint_on_close(handle, 1)
    }

    /// Moves what the write-ahead log holds into the file.
    func emptyLog() throws {
        try run(script: "PRAGMA wal_checkpoint(TRUNCATE)")
    }

    /// Runs statements that take no values.
    func run(script: String) throws {
        try check(sqlite3_exec(handle, script, nil, nil, nil))
    }

    func run(_ sql: String, _ values: Value...) throws {
        try step(prepared(sql), values) { _ in }
    }

    /// Runs one statement for each of many items.
    func run<Item>(_ sql: String, forEach items: [Item], values: (Item) -> [Value]) throws {
        let statement = try prepared(sql)
        for item in items { try step(statement, values(item)) { _ in } }
    }

    func query<Element>(_ sql: String, _ values: Value..., read: (Row) throws -> Element) throws -> [Element] {
        var elements: [Element] = []
        try step(prepared(sql), values) { elements.append(try read($0)) }
        return elements
    }

    /// The first column of the first row, or zero.
    func integer(_ sql: String, _ values: Value...) throws -> Int {
        var result: Int?
        try step(prepared(sql), values) { result = result ?? $0.integer(0) }
        return result ?? 0
    }

    /// Stores all that `body` does, or none of it.
    func transaction(_ body: () throws -> Void) throws {
        try run("BEGIN IMMEDIATE")
        do {
            try body()
            try run("COMMIT")
        } catch {
            if sqlite3_get_autocommit(handle) == 0 { try? run("ROLLBACK") }
            throw error
        }
    }

    /// SQLite's own list of the connection's statements serves as their cache.
    private func prepared(_ sql: String) throws -> OpaquePointer? {
        try sql.withCString { sql in
            var statement = sqlite3_next_stmt(handle, nil)
            while let known = statement {
                if strcmp(sqlite3_sql(known), sql) == 0 { return known }
                statement = sqlite3_next_stmt(handle, known)
            }
            try check(sqlite3_prepare_v2(handle, sql, -1, &statement, nil))
            return statement
        }
    }

    private func step(_ statement: OpaquePointer?, _ values: [Value], onRow: (Row) throws -> Void) throws {
        guard let statement else { return }
        defer {
            sqlite3_reset(statement)
            sqlite3_clear_bindings(statement)
        }
        try bind(values[...], to: statement) {
            while true {
                let status = sqlite3_step(statement)
                guard status == SQLITE_ROW else { return try check(status) }
                try onRow(Row(statement: statement))
            }
        }
    }

    /// JSON may be many megabytes, so SQLite borrows it while `body` runs, and makes no copy.
    private func bind(_ values: ArraySlice<Value>, to statement: OpaquePointer, during body: () throws -> Void) throws {
        let index = Int32(values.startIndex + 1)
        func goOn(after status: Int32) throws {
            try check(status)
            try bind(values.dropFirst(), to: statement, during: body)
        }
        switch values.first {
        case nil: try body()
        case .integer(let number): try goOn(after: sqlite3_bind_int64(statement, index, Int64(number)))
        case .real(let number): try goOn(after: sqlite3_bind_double(statement, index, number))
        case .text(let text):
            try goOn(after: vitrine_sqlite_bind_copy(statement, index, text, Int32(clamping: text.utf8.count)))
        case .json(let bytes):
            try bytes.withUnsafeBytes { json in
                let start = json.bindMemory(to: CChar.self).baseAddress
                try goOn(after: sqlite3_bind_text(statement, index, start, Int32(clamping: json.count), nil))
            }
        case .blob(let bytes):
            try bytes.withUnsafeBytes {
                try goOn(after: sqlite3_bind_blob(statement, index, $0.baseAddress, Int32(clamping: $0.count), nil))
            }
        }
    }

    private func check(_ status: Int32) throws {
        guard status != SQLITE_OK, status != SQLITE_DONE else { return }
        throw SQLiteError(code: status, description: String(cString: sqlite3_errmsg(handle)))
    }
}

struct SQLiteError: Error, CustomStringConvertible {
    let code: Int32
    let description: String

    var isDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }
    /// A quota or a limit on file size reaches SQLite as a plain I/O error.
    var isLackOfRoom: Bool { code == SQLITE_FULL || code == SQLITE_IOERR }
}
