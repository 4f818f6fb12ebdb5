/// Why a JSON value does not fit the type that was asked for, and where.
public struct JSONDecodingError: Error, Hashable, CustomStringConvertible {
    /// The keys and indices that lead to the fault. Empty for the value itself.
    public let path: [String]
    /// What is wrong there.
    public let cause: String

    /// One sentence, such as "items.0.name: expected text, found a number".
    public var description: String { path.isEmpty ? cause : "\(path.joined(separator: ".")): \(cause)" }
}

extension JSONDecodingError {
    init(_ error: DecodingError) {
        switch error {
        case .typeMismatch(_, let context), .valueNotFound(_, let context), .keyNotFound(_, let context),
            .dataCorrupted(let context):
            self.init(path: context.codingPath.map(\.stringValue), cause: context.debugDescription)
        @unknown default:
            self.init(path: [], cause: "\(error)")
        }
    }
}
