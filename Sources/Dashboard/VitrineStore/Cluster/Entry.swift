import VitrineJSON
import VitrineSupport

/// One state of a pushed id or a record, as Redis holds it: `VERSION TIME JSON`, with no JSON for a removal.
struct Entry {
    enum Key: Hashable, Sendable {
        case pushed(id: String)
        case record(collection: String, key: String)

        /// Each source's latest result is a record of this collection.
        static let readings = "cluster-readings"

        static func reading(of source: String) -> Key { .record(collection: readings, key: source) }

        /// The source whose result it is, if it is one.
        var source: String? {
            if case .record(Self.readings, let source) = self { source } else { nil }
        }

        var text: String {
            switch self {
            case .pushed(let id): "pushed:\(id)"
            case .record(let collection, let key): "record:\(collection):\(key)"
            }
        }
    }

    let key: Key
    /// Redis's time of the change in microseconds. It orders the states of a key, even across a loss of Redis's data.
    let version: Int
    /// When it was pushed.
    let time: Timestamp
    let json: [UInt8]

    /// The length of the JSON without the marks that ``marked(_:)`` adds.
    var plainLength: Int { json.count - 3 * json.count { $0 == UInt8(ascii: "\t") } }

    /// An object as JSON whose white space marks its members, so that ``Script`` can merge without parsing.
    static func marked(_ object: JSONObject) -> [UInt8] {
        var bytes = Array("{".utf8)
        for (key, value) in object {
            bytes += (bytes.count > 1 ? ",\n" : "\n").utf8
            bytes += JSON.string(key).bytes
            bytes += "\t:".utf8
            bytes += value.bytes
            bytes += "\n".utf8
        }
        return bytes + "}".utf8
    }
}

extension Entry {
    init?(key: String, stored: [UInt8]) {
        let parts = stored.split(separator: UInt8(ascii: " "), maxSplits: 2, omittingEmptySubsequences: false)
        let numbers = parts.prefix(2).compactMap { Int(String(decoding: $0, as: UTF8.self)) }
        guard let key = Key(key), parts.count == 3, numbers.count == 2 else { return nil }
        self.init(key: key, version: numbers[0], time: numbers[1], json: Array(parts[2]))
    }
}

extension Entry.Key {
    init?(_ text: String) {
        let parts = text.utf8.split(separator: UInt8(ascii: ":"), maxSplits: 2, omittingEmptySubsequences: false)
            .map { String(decoding: $0, as: UTF8.self) }
        switch (parts.first, parts.count) {
        case ("pushed", 2): self = .pushed(id: parts[1])
        case ("record", 3): self = .record(collection: parts[1], key: parts[2])
        default: return nil
        }
    }
}
