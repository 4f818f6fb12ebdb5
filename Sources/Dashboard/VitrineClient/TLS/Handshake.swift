/// What a server has said in TLS, as far as that explains a failure.
struct Handshake {
    private static let recordTypes: ClosedRange<UInt8> = 20...23
    private static let certificateRequest: UInt8 = 13
    private static let fatalLevel: UInt8 = 2

    /// Nil until it has said anything.
    private(set) var speaksTLS: Bool?
    private(set) var asksForCertificate = false
    /// The number of the alert with which it gave up.
    private(set) var alert: Int32?

    /// Takes a record's header or a decrypted message of the protocol itself. Their first bytes tell them apart.
    mutating func receive(_ piece: UnsafeRawBufferPointer) {
        guard let type = piece.first else { return }
        speaksTLS = speaksTLS ?? Self.recordTypes.contains(type)
        if type == Self.certificateRequest, speaksTLS == true { asksForCertificate = true }
        if type == Self.fatalLevel, piece.count == 2 { alert = Int32(piece[1]) }
    }
}
