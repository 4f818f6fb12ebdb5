import CVitrineSodium
import VitrineJSON

extension JSON {
    /// A BLAKE2b hash in hexadecimal, which the order of keys does not affect.
    package var digest: String {
        let input = withSortedKeys.bytes
        var hash = [UInt8](repeating: 0, count: 16)
        precondition(sodium_init() >= 0, "libsodium cannot start.")
        crypto_generichash(&hash, hash.count, input, UInt64(input.count), nil, 0)
        return hash.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    }

    private var withSortedKeys: JSON {
        switch self {
        case .array(let items): .array(items.map(\.withSortedKeys))
        case .object(let members):
            .object(JSONObject(members.sorted { $0.key < $1.key }.map { ($0.key, $0.value.withSortedKeys) }))
        default: self
        }
    }
}
