import VitrineFlow

func fuzzRoutes(_ bytes: [UInt8]) throws -> Bool {
    let text = bytes.asText
    for route in [Route(parsing: text), Route(path: [text], query: [text: text])].compactMap(\.self) {
        let written = route.description
        try expect(Route(parsing: written) == route, "what is written reads back the same")
        try expect(written.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F && $0 != 0x5C }, "a route is fit for an address")
        try expect(!written.hasPrefix("//"), "no route names a host")
    }
    return Route(parsing: text) != nil
}
