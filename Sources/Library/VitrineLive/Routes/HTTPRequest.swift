import VitrineFlow
import VitrineHTTP
import VitrineJSON

/// A request to one of an app's own routes.
public struct HTTPRequest: Sendable {
    /// What the route's `:name` segments matched, decoded.
    public let parameters: [String: String]
    /// The decoded segments of the whole path.
    public let path: [String]
    /// The decoded query. Of a repeated name, the first counts.
    public let query: [String: String]
    /// The body, as it was sent.
    public let body: [UInt8]
    /// Who sent it, with its headers. A request from another site's page that may change something has no user.
    public let visitor: Visitor

    init(_ request: Request, user: String?) {
        (parameters, path, query, body) = (request.parameters, request.path, request.query, request.body)
        visitor = Visitor(sending: request, user: user)
    }

    /// Reads the body as JSON. If it is not, or does not fit, the error becomes a 400 that names the cause.
    public func decode<Value: Decodable>(_ type: Value.Type = Value.self, dates: DateCoding = .secondsSince2001) throws
        -> Value
    {
        do {
            return try JSON(parsing: body).decode(type, dates: dates)
        } catch let error as JSONSyntaxError {
            throw HTTPError(400, "The body is \(error). Send JSON.")
        } catch {
            throw HTTPError(400, "The body is wrong: \(error).")
        }
    }
}
