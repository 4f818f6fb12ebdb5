import CSodium

private func startSodium() {
    precondition(sodium_init() >= 0, "libsodium cannot start.")
}

extension String {
    /// BLAKE2b, in hexadecimal. A fast hash is enough for a secret that is long and random.
    var digest: String {
        startSodium()
        var hash = [UInt8](repeating: 0, count: 32)
        crypto_generichash(&hash, hash.count, Array(utf8), UInt64(utf8.count), nil, 0)
        var text = [CChar](repeating: 0, count: 2 * hash.count + 1)
        sodium_bin2hex(&text, text.count, hash, hash.count)
        return String(terminated: text)
    }

    fileprivate init(terminated text: [CChar]) {
        self.init(decoding: text.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }
}

/// An Argon2id hash in its usual text form. Making and checking one are slow by design, so keep them off the loop.
package struct PasswordHash: Equatable, Sendable {
    private static let passes = UInt64(crypto_pwhash_argon2id_opslimit_interactive())
    private static let memory = crypto_pwhash_argon2id_memlimit_interactive()

    /// Stands in for one that the configuration gets wrong. No password matches it.
    static let unusable = PasswordHash(unchecked: "")

    package let text: String

    /// Nil if the memory for it cannot be had.
    package init?(hashing password: String) {
        startSodium()
        var text = [CChar](repeating: 0, count: crypto_pwhash_argon2id_strbytes())
        let length = UInt64(password.utf8.count)
        guard crypto_pwhash_argon2id_str(&text, password, length, Self.passes, Self.memory) == 0 else { return nil }
        self.text = String(terminated: text)
    }

    /// Nil unless it is a well-formed Argon2id hash.
    init?(text: String) {
        startSodium()
        guard crypto_pwhash_argon2id_str_needs_rehash(text, Self.passes, Self.memory) >= 0 else { return nil }
        self.text = text
    }

    private init(unchecked text: String) { self.text = text }

    func matches(_ password: String) -> Bool {
        crypto_pwhash_argon2id_str_verify(text, password, UInt64(password.utf8.count)) == 0
    }
}
