import VitrineHTTP
import VitrineJSON

/// The answer of one of an app's own routes.
public struct HTTPResponse: Sendable {
    /// From 200 to 599.
    public var status: Int
    /// The server adds those that frame the answer, such as `Content-Length`.
    public var headers: [String: String]
    /// The content.
    public var body: [UInt8]

    /// Any answer.
    public init(status: Int = 200, headers: [String: String] = [:], body: [UInt8] = []) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    /// `value` as JSON.
    public static func json(_ value: some Encodable, status: Int = 200, dates: DateCoding = .secondsSince2001) throws
        -> Self
    {
        Self(.json(try JSON(encoding: value, dates: dates), status: status))
    }

    /// Plain text.
    public static func text(_ text: String, status: Int = 200) -> Self {
        Self(status: status, headers: ["Content-Type": "text/plain; charset=utf-8"], body: Array(text.utf8))
    }

    /// `{"error": message}`, as the server's own refusals are.
    public static func error(_ status: Int, _ message: String) -> Self {
        Self(.json(["error": .string(message)], status: status))
    }

    /// Sends the browser on to `location`, with a GET.
    public static func redirect(to location: String) -> Self { Self(status: 303, headers: ["Location": location]) }

    private init(_ response: Response) {
        let fields = response.headers.fields.map { ($0.name, $0.value) }
        self.init(status: response.status, headers: Dictionary(fields) { $1 }, body: response.body)
    }
}

extension Response {
    private struct BadStatus: Error, CustomStringConvertible {
        let status: Int

        var description: String { "its status was \(status), and not from 200 to 599" }
    }

    init(_ answer: HTTPResponse) throws {
        guard (200...599).contains(answer.status) else { throw BadStatus(status: answer.status) }
        self.init(status: answer.status, body: answer.body)
        for (name, value) in answer.headers.sorted(by: <) { headers.add(name, value) }
    }
}
