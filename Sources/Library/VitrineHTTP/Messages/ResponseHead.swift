extension Response {
    /// Whether the status allows content.
    var hasBody: Bool { status >= 200 && status != 204 && status != 304 }

    /// The status line and the fields, as they go on the wire.
    func head(keepsAlive: Bool, date: String) -> [UInt8] {
        var head: [UInt8] = []
        head.reserveCapacity(512)
        for part in ["HTTP/1.1 ", String(status), " ", Self.reasons[status] ?? "", "\r\n"] { head.append(text: part) }

        func add(_ name: String, _ value: String) {
            head.append(text: name)
            head.append(text: ": ")
            let start = head.count
            head.append(text: value)
            for index in start..<head.count where !head[index].isFieldText { head[index] = .space }
            head.append(text: "\r\n")
        }
        for field in headers.fields where Headers.isValid(name: field.name) {
            if !Self.serverFields.contains(where: field.name.equalsIgnoringCase) { add(field.name, field.value) }
        }
        if hasBody, openStream == nil { add("Content-Length", String(body.count)) }
        if prefersChunks { add("Transfer-Encoding", "chunked") }
        add("Connection", keepsAlive ? "keep-alive" : "close")
        add("Date", date)
        add("X-Content-Type-Options", "nosniff")
        head.append(text: "\r\n")
        return head
    }

    /// A handler's values for these are ignored: a wrong one would make the client misread the connection.
    private static let serverFields = [
        "Content-Length", "Transfer-Encoding", "Connection", "Date", "X-Content-Type-Options",
    ]

    private static let reasons = [
        200: "OK", 201: "Created", 202: "Accepted", 204: "No Content",
        301: "Moved Permanently", 302: "Found", 303: "See Other", 304: "Not Modified", 307: "Temporary Redirect",
        308: "Permanent Redirect",
        400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed",
        408: "Request Timeout", 409: "Conflict", 410: "Gone", 413: "Content Too Large", 415: "Unsupported Media Type",
        417: "Expectation Failed", 421: "Misdirected Request", 422: "Unprocessable Content", 429: "Too Many Requests",
        431: "Request Header Fields Too Large",
        500: "Internal Server Error", 501: "Not Implemented", 502: "Bad Gateway", 503: "Service Unavailable",
        505: "HTTP Version Not Supported", 507: "Insufficient Storage",
    ]
}
