/// What a client presents to resume: the session, a secret that its POST address does not reveal, and the number of
/// the last effect that the client got.
struct EventID {
    let session: String
    let secret: String
    let effects: Int

    var text: String { "\(session).\(secret).\(effects)" }
}

extension EventID {
    init?(parsing text: String) {
        let parts = text.split(separator: ".")
        guard parts.count == 3, let effects = Int(parts[2]), effects >= 0 else { return nil }
        self.init(session: String(parts[0]), secret: String(parts[1]), effects: effects)
    }
}
