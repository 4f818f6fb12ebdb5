func fuzz(_ bytes: [UInt8]) {
    let text = bytes.asText
    for route in [Route(parsing: text), Route(path: [text], query: [text: text])].compactMap(\.self) {
        let written = route.description
        expect(Route(parsing: written) == route, "what is written reads back the same")
        expect(written.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F && $0 != 0x5C }, "a route is fit for an address")
        expect(!written.hasPrefix("//"), "no route names a host")
    }
}
