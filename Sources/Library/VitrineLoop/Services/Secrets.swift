import CVitrineLibuv

/// That many bytes from the system's secure random generator, in hexadecimal.
package func randomToken(bytes: Int = 16) -> String {
    var random = [UInt8](repeating: 0, count: bytes)
    let status = uv_random(nil, nil, &random, bytes, 0, nil)
    precondition(status == 0, "The system gives no random numbers: \(SystemError(status: status)).")
    let digits = Array("0123456789abcdef".utf8)
    return String(unsafeUninitializedCapacity: 2 * bytes) { text in
        for (index, byte) in random.enumerated() {
            text[2 * index] = digits[Int(byte >> 4)]
            text[2 * index + 1] = digits[Int(byte & 15)]
        }
        return 2 * bytes
    }
}

/// Compares two secrets in a time that does not reveal where they differ.
@inline(never)
package func constantTimeEquals(_ first: String, _ second: String) -> Bool {
    guard first.utf8.count == second.utf8.count else { return false }
    return zip(first.utf8, second.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
}
