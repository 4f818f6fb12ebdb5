import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Where a cell leads.
enum CellLink: Sendable {
    case field(FieldPath)
    case address(Sentence)

    var fields: [FieldPath] {
        switch self {
        case .field(let path): [path]
        case .address(let sentence): sentence.fields
        }
    }

    /// Nil for a row that lacks a field, or whose own address is not on the web.
    func address(for row: JSON) -> String? {
        switch self {
        case .field(let path): path.find(in: row)?.webLink
        case .address(let sentence):
            fields.contains { ($0.find(in: row) ?? .null).isNull }
                ? nil : JSON.string(sentence.filled { PercentCoding.encode($0.find(in: row)?.wholeText ?? "") }).webLink
        }
    }
}

extension ConfigValue where Value == CellLink {
    static var cellLink: Self {
        ConfigValue<String>.text
            .validated("an address must start with http:// or https://") {
                !$0.contains(":") && !$0.contains("/") || JSON.string($0).webLink != nil
            }
            .takingVariables(.url)
            .map { $0.contains("://") ? .address(Sentence($0)) : .field(FieldPath($0)) }
    }
}
