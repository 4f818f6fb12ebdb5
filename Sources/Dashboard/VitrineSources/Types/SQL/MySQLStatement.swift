import CVitrineMariaDB
import Glibc
import VitrineFormats
import VitrineJSON
import VitrineLoop

/// A prepared statement, whose parameters go and whose cells come as text.
final class MySQLStatement {
    /// Longer cells are fetched again.
    private static let usualRoom = 512
    private static let binaryCharset: UInt32 = 63

    private let session: MySQLSession
    private let handle: UnsafeMutablePointer<MYSQL_STMT>
    /// The library reads and writes these until the statement is closed.
    private var memory: [UnsafeMutableRawPointer] = []
    private var parameters = CStringList([])

    private var my: LibMariaDB { session.my }
    var fields: [MYSQL_FIELD] {
        Array(UnsafeBufferPointer(start: handle.pointee.fields, count: Int(handle.pointee.field_count)))
    }

    init(in session: MySQLSession) throws(SystemError) {
        guard let handle = session.my.mysql_stmt_init(session.handle) else { throw SystemError(code: ENOMEM) }
        (self.session, self.handle) = (session, handle)
    }

    deinit {
        _ = my.mysql_stmt_close(handle)
        for block in memory { block.deallocate() }
    }

    func rows(of query: SQLQuery) throws -> ResultRows {
        guard my.mysql_stmt_prepare(handle, query.text, UInt(query.text.utf8.count)) == 0 else { throw failure }
        try query.check(columnCount: Int(handle.pointee.field_count), parameterCount: Int(handle.pointee.param_count))
        try bind(query.parameters.map(\.mysqlText))
        guard my.mysql_stmt_execute(handle) == 0 else { throw failure }

        let fields = fields
        // As text, a FLOAT would lose some of its digits.
        var cells = fields.map {
            room(for: Self.usualRoom, as: $0.type == MYSQL_TYPE_FLOAT ? $0.type : MYSQL_TYPE_STRING)
        }
        guard my.mysql_stmt_bind_result(handle, &cells) == 0 else { throw failure }
        var rows = ResultRows(fields.map { Self.column(for: $0, zone: query.zone) }, mostRows: query.mostRows)
        while true {
            let status = my.mysql_stmt_fetch(handle)
            guard status != MYSQL_NO_DATA else { return rows }
            guard status == 0 || status == MYSQL_DATA_TRUNCATED else { throw failure }
            try rows.append { index, column in
                guard cells[index].is_null.pointee == 0 else { return (.null, 0) }
                let text = withBytes(of: cells[index], at: index) { Self.text(of: $0, in: fields[index]) }
                return (column.value(of: text), text.utf8.count)
            }
        }
    }

    private var failure: any Error { session.failure(my.mysql_stmt_errno(handle), my.mysql_stmt_error(handle)) }

    private func bind(_ values: [String]) throws {
        parameters = CStringList(values)
        var bindings = values.enumerated().map { index, value in
            var binding = MYSQL_BIND()
            (binding.buffer_type, binding.buffer_length) = (MYSQL_TYPE_STRING, UInt(value.utf8.count))
            binding.buffer = UnsafeMutableRawPointer(mutating: parameters[index])
            return binding
        }
        guard values.isEmpty || my.mysql_stmt_bind_param(handle, &bindings) == 0 else { throw failure }
    }

    private func room(for count: Int, as type: enum_field_types) -> MYSQL_BIND {
        var binding = MYSQL_BIND()
        (binding.buffer_type, binding.buffer_length) = (type, UInt(count))
        binding.buffer = .allocate(byteCount: count, alignment: 8)
        (binding.length, binding.is_null) = (.allocate(capacity: 1), .allocate(capacity: 1))
        binding.length.initialize(to: 0)
        memory += [binding.buffer, UnsafeMutableRawPointer(binding.length), UnsafeMutableRawPointer(binding.is_null)]
        return binding
    }

    private func withBytes(of cell: MYSQL_BIND, at index: Int, _ read: (UnsafeRawBufferPointer) -> String) -> String {
        let count = Int(cell.length.pointee)
        guard count > cell.buffer_length else { return read(UnsafeRawBufferPointer(start: cell.buffer, count: count)) }
        var whole = cell
        (whole.buffer, whole.buffer_length) = (.allocate(byteCount: count, alignment: 1), UInt(count))
        defer { whole.buffer.deallocate() }
        let isRead = my.mysql_stmt_fetch_column(handle, &whole, UInt32(index), 0) == 0
        return read(UnsafeRawBufferPointer(start: whole.buffer, count: isRead ? count : 0))
    }

    private static func text(of bytes: UnsafeRawBufferPointer, in field: MYSQL_FIELD) -> String {
        if field.type == MYSQL_TYPE_BIT { return "\(bytes.reduce(UInt64(0)) { $0 << 8 | UInt64($1) })" }
        if field.type == MYSQL_TYPE_FLOAT, bytes.count == 4 { return "\(bytes.loadUnaligned(as: Float.self))" }
        let isBinary = field.charsetnr == binaryCharset && kind(of: field) == .text
        return isBinary ? bytes.asHexadecimal : String(decoding: bytes, as: UTF8.self)
    }

    private static func column(for field: MYSQL_FIELD, zone: Zone?) -> ResultColumn {
        ResultColumn(field.name.map { String(cString: $0) } ?? "", kind(of: field), zone: zone)
    }

    private static func kind(of field: MYSQL_FIELD) -> ResultColumn.Kind {
        switch field.type {
        // BOOLEAN is another name for TINYINT(1).
        case MYSQL_TYPE_TINY, MYSQL_TYPE_BIT: field.length == 1 ? .boolean : .integer
        case MYSQL_TYPE_SHORT, MYSQL_TYPE_INT24, MYSQL_TYPE_LONG, MYSQL_TYPE_LONGLONG, MYSQL_TYPE_YEAR: .integer
        case MYSQL_TYPE_FLOAT, MYSQL_TYPE_DOUBLE: .float
        case MYSQL_TYPE_DECIMAL, MYSQL_TYPE_NEWDECIMAL: .decimal
        case MYSQL_TYPE_DATE, MYSQL_TYPE_NEWDATE: .date
        case MYSQL_TYPE_DATETIME, MYSQL_TYPE_TIMESTAMP: .localTime
        case MYSQL_TYPE_JSON: .json
        case MYSQL_TYPE_TIME: .other
        default: .text
        }
    }
}

extension SQLParameter {
    /// As a number, 0 would equal every text that does not start with a digit.
    fileprivate var mysqlText: String {
        switch self {
        case .text(let text), .bare(let text): text
        case .count(let count), .instant(let count): "\(count)"
        }
    }
}
