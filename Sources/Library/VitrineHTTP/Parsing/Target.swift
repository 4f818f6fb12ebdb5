import VitrineSupport

/// Decodes the path and query of a request.
enum Target {
    static func decode(_ target: String) throws(HTTPError) -> (path: [String], query: [String: String]) {
        let bytes = Array(target.utf8)
        guard bytes.first == .slash, !bytes.contains(where: { $0.isControl || $0 == .space }) else {
            throw HTTPError(400, "The address must start with \"/\" and hold no spaces or control characters.")
        }
        let (path, query) = bytes.cut(at: UInt8(ascii: "?"))
        return (try segments(of: path), try items(of: query ?? []))
    }

    private static func segments(of path: ArraySlice<UInt8>) throws(HTTPError) -> [String] {
        try path.split(separator: .slash).map { encoded throws(HTTPError) in
            let segment = try decode(encoded, inQuery: false)
            // An encoded slash stays inside its segment, but must not smuggle a climb in either.
            let climbs =
                segment.utf8.contains(UInt8(ascii: "."))
                && segment.utf8.split(separator: .slash).contains { $0.elementsEqual("..".utf8) }
            guard !climbs, !segment.utf8.contains(where: \.isControl) else {
                throw HTTPError(400, "The path must not contain \"..\" or control characters.")
            }
            return segment
        }
    }

    private static func items(of query: ArraySlice<UInt8>) throws(HTTPError) -> [String: String] {
        var items: [String: String] = [:]
        for item in query.split(separator: UInt8(ascii: "&")).reversed() {
            let (name, value) = item.cut(at: UInt8(ascii: "="))
            items[try decode(name, inQuery: true)] = try decode(value ?? [], inQuery: true)
        }
        return items
    }

    private static func decode(_ encoded: ArraySlice<UInt8>, inQuery: Bool) throws(HTTPError) -> String {
        guard PercentCoding.hasCoding(encoded) else { return try text(encoded) }
        let units = PercentCoding.decode(encoded, inQuery: inQuery)
        guard !units.contains(where: \.isStray) else {
            throw HTTPError(400, "The address has a \"%\" without two hexadecimal digits. Write it as %25.")
        }
        return try text(units.map(\.byte)[...])
    }

    static func text(_ bytes: ArraySlice<UInt8>) throws(HTTPError) -> String {
        if bytes.allSatisfy({ $0 < 0x80 }) { return bytes.text }
        guard let text = String(validating: bytes, as: UTF8.self) else {
            throw HTTPError(400, "The address is not valid UTF-8.")
        }
        return text
    }
}
