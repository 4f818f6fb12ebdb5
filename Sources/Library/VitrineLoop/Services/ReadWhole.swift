import Glibc

/// Reads to the end, which may block. Nil if there are more than `limit` bytes.
package func readWhole(_ descriptor: Int32, limit: Int, chunkSize: Int = 1 << 16) throws(SystemError) -> [UInt8]? {
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: chunkSize)
    while bytes.count <= limit {
        let count = read(descriptor, &chunk, chunk.count)
        if count == 0 { return bytes }
        guard count > 0 || errno == EINTR else { throw .last }
        bytes += chunk.prefix(max(count, 0))
    }
    return nil
}
