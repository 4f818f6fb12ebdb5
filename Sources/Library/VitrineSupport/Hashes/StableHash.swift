/// FNV-1a. Unlike Swift's hash it is the same after a restart, so it can go into links and tags. It is easily forged.
package func stableHash(of bytes: [UInt8]) -> UInt64 {
    bytes.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
}
