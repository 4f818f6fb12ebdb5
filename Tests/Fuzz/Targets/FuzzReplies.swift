import VitrineJSON
import VitrineSupport

@testable import VitrineAccess
@testable import VitrineSources

/// The first byte says who answers: a camera, DNS or MQTT. JSON is from an issuer, or a script for `fuzzWidgets`.
func fuzzReplies(_ bytes: [UInt8]) throws -> Bool {
    let rest = Array(bytes.dropFirst())
    switch bytes.first.map(Unicode.Scalar.init) {
    case "C": return try checkCamera(rest)
    case "D": return try checkDNS(rest)
    case "M": return try checkMQTT(rest)
    default:
        guard let issuer = (try? JSON(parsing: bytes))?["issuer"] else { return try fuzzWidgets(bytes) }
        return try checkIssuer(issuer)
    }
}

private func checkCamera(_ stream: [UInt8]) throws -> Bool {
    func firstFrame(of pieces: [ArraySlice<UInt8>]) -> [UInt8]? {
        var (frame, body) = (FirstFrame(), [UInt8]())
        for piece in pieces {
            body += piece
            if let range = frame.range(in: body) { return Array(body[range]) }
        }
        return nil
    }
    let frame = firstFrame(of: [stream[...]])
    try expect(frame == firstFrame(of: stream.inPieces), "how the bytes are split makes no difference")
    guard let frame, let picture = try? Picture(frame, called: "It") else { return false }
    try expect(Picture(picture.json)?.decoded()?.bytes == frame, "a picture reads back the same")
    return true
}

private func checkDNS(_ reply: [UInt8]) throws -> Bool {
    let answers = DNSQuery.RecordType.allCases.compactMap { type in
        reply.withUnsafeBufferPointer(DNSQuery(name: "a.test", type: type, resolver: nil).answers)
    }
    try expect(answers.isEmpty || reply.count >= 12, "a reply that is taken has a whole header")
    return !answers.joined().isEmpty
}

/// A line for each message: its topic, a space and its payload.
private func checkMQTT(_ lines: [UInt8]) throws -> Bool {
    var table = TopicTable(filters: [TopicFilter("home/+/#")], mostTopics: 4, field: nil, legend: "{{1}} {{2}}")
    for line in lines.split(separator: 0x0A) {
        let name = line.prefix { $0 != 0x20 }
        let topic = Array(name).asText
        let message = MosquittoClient.Message(
            topic: topic, levels: TopicFilter.levels(of: topic), payload: Array(line.dropFirst(name.count + 1)),
            isRetained: line.count.isMultiple(of: 2))
        _ = table.note(message, mayBeReplay: line.count.isMultiple(of: 4), at: TestWall.startTime)
    }
    let value = try table.reading().value ?? .null
    try expect(value.isFinite, "every figure is finite")
    try expect(value["items"]?.children.count ?? 0 <= 4, "no more topics are kept than were asked for")
    return !table.isEmpty
}

/// Its `discovery` document, its `keys`, and a token's `header`, `claims` and `signature`, or the whole `token`.
private func checkIssuer(_ said: JSON) throws -> Bool {
    let issuer = "https://issuer.test"
    // The seed's key has signed nothing else.
    let signed: JSON = ["iss": .string(issuer), "aud": "wall", "sub": "ada", "exp": 1_800_000_000]

    if let metadata = try? IssuerMetadata(said["discovery"] ?? .null, of: issuer) {
        let isSafe = ["https://", "http://127.", "http://[", "http://localhost"].contains(
            where: metadata.tokenURL.lowercased().hasPrefix)
        try expect(isSafe || metadata.tokenURL.lowercased().contains(".localhost"), "the secret is sent over TLS")
    }
    let identity = OIDCIdentity(
        subject: "a", claims: [said["user"] ?? .null], issuer: issuer, groupsClaim: "realm.roles")
    try expect(identity.name == identity.name.onOneLine, "a name is one line")

    let parts = ["header", "claims"].map { (said[$0] ?? .null).bytes.base64URL } + [said["signature"]?.string ?? ""]
    let claims = try? IDToken(said["token"]?.string ?? parts.joined(separator: ".")).verifiedClaims(
        keys: said["keys"]?.array ?? [], issuer: issuer, clientID: "wall", nonce: nil, now: TestWall.startTime)
    try expect(claims == .none || claims == signed, "only what was signed is believed")
    return claims != .none
}
