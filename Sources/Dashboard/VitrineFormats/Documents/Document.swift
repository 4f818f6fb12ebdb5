import VitrineJSON
import VitrineSupport

/// The bytes of a reply, a file or a program's output, with whatever is known of their kind.
public struct Document: Sendable {
    private let bytes: [UInt8]
    private let contentType: ContentType
    private let name: String

    /// `contentType` and `name`, which may be a path, are hints to its format.
    public init(_ bytes: [UInt8], contentType: String? = nil, name: String? = nil) {
        self.bytes = bytes
        self.contentType = ContentType(contentType)
        self.name = name?.lowercased() ?? ""
    }

    /// Reads JSON, JSON Lines, CSV or plain text, whichever the options, the labels or else the content point to.
    public func read(_ options: FormatOptions = FormatOptions()) throws(FormatError) -> NotedValue {
        // Some DOS-era exports end with Control-Z.
        let content = bytes.last == 0x1A && !bytes.contains(0) ? bytes.dropLast() : bytes
        let decoded = TextEncoding.decode(content, declared: options.encoding ?? contentType.encoding)
        if let kind = binaryKind(of: decoded) { throw FormatError("this is \(kind)") }
        // Fixed-width exports pad their text with NULs.
        let text = decoded.utf8.contains(0) ? String(decoding: decoded.utf8.filter { $0 != 0 }, as: UTF8.self) : decoded
        let format = options.format ?? (options.impliesCSV ? .csv : labelledFormat)
        if let format, format != .text, text.looksLikeHTML {
            throw FormatError(
                "expected \(format.rawValue.uppercased()), but this is a web page; check the address and credentials")
        }
        switch format {
        case .json: return NotedValue(try Self.json(text.unfenced))
        case .jsonLines: return NotedValue(try Self.jsonLines(text.unfenced))
        case .csv: return try CSVTable(text.unfenced, options: options).value()
        case .text: return NotedValue(try Self.plain(text, decimal: options.columns.decimal))
        case nil: return try Self.unlabelled(text, options: options)
        }
    }

    package func value(_ options: FormatOptions = FormatOptions()) throws(FormatError) -> JSON {
        try read(options).json
    }

    private var labelledFormat: FormatOptions.Format? {
        let endings: KeyValuePairs<String, FormatOptions.Format> = [
            "ndjson": .jsonLines, "jsonl": .jsonLines, "json": .json, "csv": .csv, "tsv": .csv,
            "separated-values": .csv,
        ]
        return endings.first { contentType.mediaType.hasSuffix($0.key) }?.value
            ?? endings.first { name.hasSuffix(".\($0.key)") }?.value
    }

    private func binaryKind(of text: String) -> String? {
        if bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
            return "a spreadsheet or an archive; save the table as CSV"
        }
        if bytes.starts(with: [0x1F, 0x8B]) { return "a gzip archive; unpack it first" }
        let isBinary =
            text.utf8.contains(0) && text.utf8.contains { (1...6).contains($0) || (0x0E...0x19).contains($0) }
        return isBinary ? "binary data, not JSON, CSV or text" : nil
    }

    private static func unlabelled(_ text: String, options: FormatOptions) throws(FormatError) -> NotedValue {
        let opening = String(text.lazy.filter { !$0.isWhitespace }.prefix(2))
        // These begin only JSON, so its errors are worth showing; "[ok] done" is just text.
        if ["{\"", "[{", "[\""].contains(opening) { return NotedValue(try json(text)) }
        if opening.first.map("{[\"".contains) == true, let value = try? json(text) { return NotedValue(value) }
        if CSVDialect.isEvident(in: text) { return try CSVTable(text, options: options).value() }
        return NotedValue(try plain(text, decimal: options.columns.decimal))
    }

    private static func json(_ text: String) throws(FormatError) -> JSON {
        do {
            return try JSON(parsing: text)
        } catch {
            // Programs often label JSON Lines as JSON.
            let firstLine = try? JSON(parsing: Array(text.stripped.prefix { !$0.isLineBreak }.utf8))
            guard firstLine?.object != nil || firstLine?.array != nil else { throw FormatError("\(error)") }
            return try jsonLines(text)
        }
    }

    private static func jsonLines(_ text: String) throws(FormatError) -> JSON {
        var values: [JSON] = []
        for (index, line) in text.split(omittingEmptySubsequences: false, whereSeparator: \.isLineBreak).enumerated()
        where !line.allSatisfy(\.isWhitespace) {
            do {
                values.append(try JSON(parsing: Array(line.utf8)))
            } catch {
                // Programs also label one array, spread over many lines, as JSON Lines.
                if let whole = try? JSON(parsing: text) { return whole }
                let detail = (error as? JSONSyntaxError).map { ", column \($0.column): \($0.cause)" } ?? ""
                throw FormatError("invalid JSON at line \(index + 1)\(detail)")
            }
        }
        return .array(values)
    }

    private static func plain(_ text: String, decimal: DecimalMark?) throws(FormatError) -> JSON {
        let text = text.stripped
        guard let number = WrittenNumber(text), number.unit.isEmpty else { return .string(text) }
        if let decimal { return number[decimal]?.json ?? .string(text) }
        if number.isAmbiguous, text.contains(",") { throw FormatError(number.doubt(about: text)) }
        return (number[.point] ?? number[.comma])?.json ?? .string(text)
    }
}

extension String {
    package var looksLikeHTML: Bool {
        let start = drop(while: \.isWhitespace).prefix(14).lowercased()
        return start.hasPrefix("<!doctype html") || start.hasPrefix("<html")
    }

    /// The text without the Markdown fence that comes along when it is copied from a chat. Lines keep their numbers.
    fileprivate var unfenced: String {
        guard hasPrefix("```") else { return self }
        let inside = drop { !$0.isLineBreak }
        guard let last = inside.lastIndex(where: { !$0.isWhitespace }), inside[...last].hasSuffix("```") else {
            return self
        }
        return String(inside[...last].dropLast(3))
    }
}

extension Character {
    /// Narrower than `isNewline`, which includes separators that JSON allows inside text.
    fileprivate var isLineBreak: Bool { self == "\n" || self == "\r\n" || self == "\r" }
}
