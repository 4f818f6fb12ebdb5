import Glibc

/// Writes to a blocking descriptor, with no buffer between. Returns false if nobody is reading any more.
@discardableResult
package func writeWhole(_ text: String, to descriptor: Int32 = STDOUT_FILENO) -> Bool {
    var unwritten = Array(text.utf8)[...]
    while !unwritten.isEmpty {
        let count = unwritten.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
        guard count > 0 || errno == EINTR else { return false }
        unwritten = unwritten.dropFirst(max(count, 0))
    }
    return true
}
