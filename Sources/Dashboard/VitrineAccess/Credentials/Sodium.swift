import CVitrineSodium

private func startSodium() {
    precondition(sodium_init() >= 0, "libsodium cannot start.")
}

extension String {
    /// BLAKE2b, in hexadecimal. A fast hash is enough for a secret that is long and random.
    package var digest: String {
        startSodium()
        var hash = [UInt8](repeating: 0, count: 32)
        crypto_generichash(&hash, hash.count, Array(utf8), UInt64(utf8.count), nil, 0)
        var text = [CChar](repeating: 0, count: 2 * hash.count + 1)
        sodium_bin2hex(&text, text.count, hash, hash.count)
        return String(terminated: text)
    }

    /// For what others must be able to work out too.
    var sha256: [UInt8] {
        startSodium()
        var hash = [UInt8](repeating: 0, count: crypto_hash_sha256_bytes())
        crypto_hash_sha256(&hash, Array(utf8), UInt64(utf8.count))
        return hash
    }

    fileprivate init(terminated text: [CChar]) {
        self.init(decoding: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
    }
}

extension [UInt8] {
    /// Without padding, as tokens have it.
    var base64URL: String {
        var text = [CChar](
            repeating: 0, count: sodium_base64_encoded_len(count, sodium_base64_VARIANT_URLSAFE_NO_PADDING))
        sodium_bin2base64(&text, text.count, self, count, sodium_base64_VARIANT_URLSAFE_NO_PADDING)
        return String(terminated: text)
    }

    init?(base64URL text: String) {
        var (bytes, count) = ([UInt8](repeating: 0, count: text.utf8.count + 1), 0)
        let status = sodium_base642bin(
            &bytes, bytes.count, text, text.utf8.count, nil, &count, nil, sodium_base64_VARIANT_URLSAFE_NO_PADDING)
        guard status == 0 else { return nil }
        self = Array(bytes.prefix(count))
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
