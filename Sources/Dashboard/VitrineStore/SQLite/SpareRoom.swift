import Glibc
import VitrineJSON

/// Keeps the changes to records that the database had no room for, so that an admin can act while the disk is full.
///
/// Its file takes its space while there is some, and is only ever overwritten. It holds one line of JSON.
final class SpareRoom {
    struct Place: Hashable {
        let collection: String
        let key: String
    }

    /// Nil stands for a removal.
    typealias Changes = [Place: JSON?]

    private static let size = 256 << 10

    private(set) var changes: Changes = [:]
    private let descriptor: Int32

    /// Without a folder, or without room for the file, the changes are kept in memory alone.
    init(in folder: DataFolder?) {
        descriptor = folder.map { open($0.path + "/spare-room", O_RDWR | O_CREAT | O_CLOEXEC, 0o600) } ?? -1
        posix_fallocate(descriptor, 0, Self.size)
        var bytes = [UInt8](repeating: 0, count: Self.size)
        pread(descriptor, &bytes, bytes.count, 0)
        let line = try? JSON(parsing: Array(bytes.prefix { $0 != UInt8(ascii: "\n") && $0 != 0 }))
        for change in line?.array ?? [] {
            guard let collection = change["collection"]?.string, let key = change["key"]?.string else { continue }
            changes.updateValue(change["record"], forKey: Place(collection: collection, key: key))
        }
    }

    deinit { close(descriptor) }

    /// Whether it could take these as well. Logs get only half of it, so that they leave an admin some.
    func hasRoom(for more: Changes) -> Bool {
        let areLogs = more.keys.allSatisfy { LogCollection(rawValue: $0.collection) != nil }
        return Self.line(for: changes.merging(more) { $1 }).count <= Self.size / (areLogs ? 2 : 1)
    }

    /// Returns whether they will outlast a restart.
    @discardableResult
    func replace(with new: Changes) -> Bool {
        changes = new
        let line = Self.line(for: new)
        let isWritten = pwrite(descriptor, line, line.count, 0) == line.count && line.count <= Self.size
        // Otherwise a power cut could bring back a change that the database has since undone.
        if new.isEmpty { fdatasync(descriptor) }
        return isWritten
    }

    private static func line(for changes: Changes) -> [UInt8] {
        let list = changes.map { place, record -> JSON in
            var change: JSONObject = ["collection": .string(place.collection), "key": .string(place.key)]
            change["record"] = record
            return .object(change)
        }
        return JSON.array(list).bytes + "\n".utf8
    }
}
