/// Why an issuer has not vouched for someone, as a sentence that they may see.
enum IssuerFailure: Error, Equatable, CustomStringConvertible {
    /// It has said no, or its yes does not hold.
    case refused(String)
    /// It has not answered, or not as an issuer does.
    case unreachable(String)

    var description: String {
        switch self {
        case .refused(let sentence), .unreachable(let sentence): sentence
        }
    }
}
