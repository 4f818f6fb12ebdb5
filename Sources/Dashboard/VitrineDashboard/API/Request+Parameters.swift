import VitrineFlow
import VitrineHTTP
import VitrineSupport
import VitrineWidgets

// What several routes read from a request.
extension Request {
    var widgetID: String { parameters["id"] ?? "" }
}

extension BoardChoice {
    /// A request's own query has only the first of each name.
    init(_ request: Request) { self.init(Route(parsing: request.target) ?? "/") }
}

extension Duration {
    /// A request's `range`.
    init(range text: String) throws(HTTPError) {
        guard let range = Duration(written: text), range > .zero else {
            throw HTTPError(400, "The range must be a length of time, such as 1h, 24h, 7d or 30d.")
        }
        self = range
    }
}
