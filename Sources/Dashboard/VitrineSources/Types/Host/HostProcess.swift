import Glibc

/// A running program. Its arguments are never read, since they may hold secrets.
struct HostProcess: Sendable {
    let id: Int
    let name: String
    /// Tells this process from an earlier one with the same id.
    let startTick: Double
    let processorSeconds: Double
    let residentBytes: Double

    static func all(in files: HostFiles) -> [HostProcess] {
        files.names(in: "/proc").compactMap { Int($0) }.compactMap { id in
            Files.text(files.path("/proc/\(id)/stat")).flatMap { HostProcess(id: id, status: $0) }
        }
    }

    /// Reads `ID (NAME) STATE …`, where the name may itself hold spaces and brackets.
    private init?(id: Int, status: String) {
        let bytes = status[...].utf8
        guard let open = bytes.firstIndex(of: UInt8(ascii: "(")), let close = bytes.lastIndex(of: UInt8(ascii: ")")),
            open < close
        else { return nil }
        let fields = bytes[close...].dropFirst().words
        guard let user = fields.number(at: 11), let system = fields.number(at: 12), let start = fields.number(at: 19),
            let pages = fields.number(at: 21)
        else { return nil }
        self.id = id
        name = String(decoding: bytes[open..<close].dropFirst(), as: UTF8.self)
        startTick = start
        processorSeconds = (user + system) / Double(sysconf(Int32(_SC_CLK_TCK)))
        residentBytes = pages * Double(getpagesize())
    }
}
