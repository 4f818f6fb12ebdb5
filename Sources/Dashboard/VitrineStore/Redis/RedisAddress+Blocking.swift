import CVitrineHiredis
import Glibc

extension RedisAddress {
    /// What a new connection has to say first.
    var greetings: [[String]] {
        [credentials.isEmpty ? ["PING"] : ["AUTH"] + credentials]
            + (database == 0 ? [] : [["SELECT", String(database)]])
    }

    /// Sends one command over a connection of its own, and blocks until it is answered. It is for megabytes, which the
    /// loop has no time to copy.
    func run(_ words: [String], payload: [UInt8]? = nil) throws -> RedisReply {
        let patience = timeval(tv_sec: RedisConnection.patience, tv_usec: 0)
        guard let context = redisConnectWithTimeout(try lookUp(), Int32(port), patience) else {
            throw RedisError("out of memory")
        }
        defer { redisFree(context) }
        guard context.pointee.err == 0, redisSetTimeout(context, patience) == REDIS_OK else { throw context.error }
        _ = fcntl(context.pointee.fd, F_SETFD, FD_CLOEXEC)
        func send(_ words: [String], payload: [UInt8]?) throws -> RedisReply {
            context.append(words, payload: payload)
            var raw: UnsafeMutableRawPointer?
            guard redisGetReply(context, &raw) == REDIS_OK, let raw else { throw context.error }
            defer { freeReplyObject(raw) }
            let reply = RedisReply(raw.load(as: redisReply.self))
            if case .refusal(let reason) = reply { throw RedisError(reason, isRefusal: true) }
            return reply
        }
        for greeting in greetings { _ = try send(greeting, payload: nil) }
        return try send(words, payload: payload)
    }
}
