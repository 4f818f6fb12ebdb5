import FoundationEssentials
import VitrineJSON
import VitrineSupport

/// All readings but the small ones, a file each. In the database every push would wait for them, and each would be written
/// twice. Every call may block.
struct LargeReadings: Sendable {
    private let folder: URL

    init(in dataFolder: DataFolder) { folder = URL(filePath: dataFolder.path).appending(path: "readings") }

    /// A file that a crash has left unfinished is removed: its source reads it again.
    func load() -> [String: StoredValue] {
        var readings: [String: StoredValue] = [:]
        for name in (try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? [] {
            let file = folder.appending(path: name)
            let json = try? JSON(parsing: Array(Data(contentsOf: file)))
            if let source = json?["source"]?.string, let value = json?["value"], let time = json?["time"]?.int,
                name == Self.name(for: source)
            {
                readings[source] = StoredValue(value: value, time: time)
            } else {
                try? FileManager.default.removeItem(at: file)
            }
        }
        return readings
    }

    func set(_ reading: StoredValue?, of source: String) throws {
        let file = folder.appending(path: Self.name(for: source))
        guard let reading else { return try FileManager.default.removeItem(at: file) }
        try FileManager.default.createDirectory(
            at: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
        let json: JSON = ["source": .string(source), "time": .integer(reading.time), "value": reading.value]
        try Data(json.bytes).write(to: file, options: .atomic)
    }

    private static func name(for source: String) -> String { PercentCoding.encode(source) + ".json" }
}
