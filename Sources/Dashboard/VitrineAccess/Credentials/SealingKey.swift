import CVitrineSodium

/// Encrypts a secret that has to be stored and used again, where a digest would not do.
struct SealingKey {
    private let bytes: [UInt8]

    init(from secret: String) { bytes = "sealing \(secret)".sha256 }

    func seal(_ text: String) -> String {
        let message = Array(text.utf8)
        var nonce = [UInt8](repeating: 0, count: crypto_secretbox_noncebytes())
        var box = [UInt8](repeating: 0, count: message.count + crypto_secretbox_macbytes())
        randombytes_buf(&nonce, nonce.count)
        crypto_secretbox_easy(&box, message, UInt64(message.count), nonce, bytes)
        return (nonce + box).base64URL
    }

    /// Nil if another key has sealed it.
    func open(_ sealed: String) -> String? {
        let (all, start) = ([UInt8](base64URL: sealed) ?? [], crypto_secretbox_noncebytes())
        let (nonce, box) = (Array(all.prefix(start)), Array(all.dropFirst(start)))
        guard box.count >= crypto_secretbox_macbytes() else { return nil }
        var message = [UInt8](repeating: 0, count: box.count - crypto_secretbox_macbytes())
        guard crypto_secretbox_open_easy(&message, box, UInt64(box.count), nonce, bytes) == 0 else { return nil }
        return String(decoding: message, as: UTF8.self)
    }
}
