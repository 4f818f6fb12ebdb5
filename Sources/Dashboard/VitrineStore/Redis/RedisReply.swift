import CVitrineHiredis

/// What Redis said. Reading it as something that it is not gives nothing, and never traps.
enum RedisReply {
    case none
    case integer(Int)
    case bytes([UInt8])
    case list([RedisReply])
    case refusal(String)

    init(_ reply: redisReply) {
        var bytes: [UInt8] { Array(UnsafeRawBufferPointer(start: reply.str, count: reply.len)) }
        switch reply.type {
        case REDIS_REPLY_INTEGER: self = .integer(Int(reply.integer))
        case REDIS_REPLY_STRING, REDIS_REPLY_STATUS: self = .bytes(bytes)
        case REDIS_REPLY_ERROR: self = .refusal(String(decoding: bytes, as: UTF8.self))
        case REDIS_REPLY_ARRAY:
            let items = UnsafeBufferPointer(start: reply.element, count: reply.elements)
            self = .list(items.map { $0.map { RedisReply($0.pointee) } ?? .none })
        default: self = .none
        }
    }

    var bytes: [UInt8] {
        if case .bytes(let bytes) = self { bytes } else { [] }
    }

    var items: [RedisReply] {
        if case .list(let items) = self { items } else { [] }
    }

    var text: String { String(decoding: bytes, as: UTF8.self) }

    var integer: Int? {
        if case .integer(let integer) = self { integer } else { Int(text) }
    }

    /// A list in which names and values take turns.
    var pairs: [(name: String, value: RedisReply)] {
        stride(from: 0, to: items.count, by: 2).map { (self[$0].text, self[$0 + 1]) }
    }

    subscript(index: Int) -> RedisReply { items.indices.contains(index) ? items[index] : .none }
}

/// Why a command failed.
struct RedisError: Error, CustomStringConvertible {
    let description: String
    /// Whether Redis said no. Otherwise its answer is missing, and the command may have been carried out.
    let isRefusal: Bool

    var isLackOfMemory: Bool { isRefusal && description.contains("OOM command not allowed") }

    init(_ description: String, isRefusal: Bool = false) {
        self.description = description
        self.isRefusal = isRefusal
    }
}
