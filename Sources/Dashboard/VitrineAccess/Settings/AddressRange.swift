import VitrineLoop

/// An IP address, or a block of them such as `10.0.0.0/8`.
struct AddressRange {
    static let none = AddressRange(bytes: [], bits: 0)

    private let bytes: [UInt8]
    private let bits: Int

    func contains(_ address: IPAddress) -> Bool {
        address.bytes.count == bytes.count
            && (0..<bits).allSatisfy { (address.bytes[$0 / 8] ^ bytes[$0 / 8]) & (0x80 >> ($0 % 8)) == 0 }
    }
}

extension AddressRange {
    init?(_ text: String) {
        let parts = text.split(separator: "/", maxSplits: 1, omittingEmptySubsequences: false)
        guard let address = parts.first.flatMap({ IPAddress(String($0)) }) else { return nil }
        let width = 8 * address.bytes.count
        guard let bits = parts.count == 2 ? Int(parts[1]) : width, (0...width).contains(bits) else { return nil }
        self.init(bytes: address.bytes, bits: bits)
    }
}
