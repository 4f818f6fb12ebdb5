import VitrineConfig
import VitrineSupport

/// The keys that settle what a document leaves open. Whatever is nil is detected.
public struct FormatOptions: Sendable, Equatable {
    /// What a document is written in.
    public enum Format: String, CaseIterable, Sendable {
        case json, csv, text
        case jsonLines = "jsonl"
    }

    /// Nil if it is to be detected.
    public var format: Format?
    package var encoding: TextEncoding?
    package var delimiter: UInt8?
    /// The line that holds a CSV's column names, or 0 if none does.
    package var headerRow: Int?
    /// What the keys say of its columns, for the source's traits.
    public var columns = ColumnOptions()

    /// Leaves all else to be detected.
    public init(format: Format? = nil) { self.format = format }

    /// Reads `format`, `encoding`, `delimiter`, `header-row` and the keys about columns.
    public init(_ keys: ConfigKeys) {
        format = keys.optional("format", .choice, "How to read the data. Detected if left out.")
        encoding = keys.optional(
            "encoding", .encoding, "The encoding of text that is not Unicode, such as windows-1251.")
        delimiter = keys.optional("delimiter", .delimiter, "What separates a CSV's cells: one character, or tab.")
        headerRow = keys.optional(
            "header-row", .integer(in: 0...1_000_000), "The line with a CSV's column names, or 0 if it has none.")
        columns = ColumnOptions(keys)
    }

    /// Whether an option is set that only makes sense for a CSV.
    var impliesCSV: Bool { delimiter != nil || headerRow != nil || !columns.text.isEmpty }
}

extension ConfigValue where Value == TextEncoding {
    fileprivate static var encoding: Self {
        .parsed(placeholder: .utf8, expecting: "an encoding such as windows-1251", TextEncoding.init(label:))
    }
}

extension ConfigValue where Value == UInt8 {
    fileprivate static var delimiter: Self {
        let names = ["tab": "\t", #"\t"#: "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|"]
        return ConfigValue<String>.text.map(placeholder: 0) { text in
            let bytes = (names[text.lowercased()] ?? text).utf8
            guard let byte = bytes.first, bytes.count == 1, !"\"\r\n".utf8.contains(byte) else {
                throw ConfigFault("expected one character in quotes, such as \";\", or tab")
            }
            return byte
        }
    }
}
