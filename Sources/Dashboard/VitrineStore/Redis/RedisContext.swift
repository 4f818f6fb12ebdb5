import CVitrineHiredis

extension UnsafeMutablePointer<redisContext> {
    var error: RedisError {
        withUnsafeBytes(of: pointee.errstr) { RedisError(String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self)) }
    }

    /// Queues a command, with `payload` as its last argument.
    func append(_ words: [String], payload: [UInt8]?) {
        let arguments = words.map { Array($0.utf8) } + (payload.map { [$0] } ?? [])
        arguments.reduce(into: [UInt8]()) { $0 += $1 }.withUnsafeBytes { joined in
            var next = joined.baseAddress?.assumingMemoryBound(to: CChar.self)
            var starts = arguments.map { argument in
                defer { next = next?.advanced(by: argument.count) }
                return next
            }
            redisAppendCommandArgv(self, Int32(arguments.count), &starts, arguments.map(\.count))
        }
    }
}
