import FoundationEssentials
import VitrineSupport

/// The files in which Linux describes a machine, under the folder where that machine's `/` is.
struct HostFiles: Sendable {
    /// Without a slash at the end, and so empty for the server's own.
    private let root: String

    init(root: String) {
        self.root = root.split(separator: "/").map { "/" + $0 }.joined()
    }

    var isOwnRoot: Bool { root.isEmpty }

    func path(_ path: String) -> String { root + path }

    func exists(_ path: String) -> Bool { Files.status(root + path) != nil }

    func names(in folder: String) -> [String] { Files.names(in: root + folder) }

    func text(_ path: String) -> String? { Files.text(root + path)?.stripped }

    /// The last part of the path that a symbolic link holds.
    func linkedName(_ path: String) -> String? {
        let target = try? FileManager.default.destinationOfSymbolicLink(atPath: root + path)
        return target?.split(separator: "/").last.map(String.init)
    }

    /// The words of each line. A file that cannot be read has none.
    func rows(_ path: String) -> [[Substring]] {
        (Files.text(root + path) ?? "").utf8.split(separator: UInt8(ascii: "\n")).map { $0.words }
    }

    /// Mounts and network interfaces differ from process to process. The host's are those of its first process.
    func rows(ofNamespaced name: String) -> [[Substring]] {
        let hosts = isOwnRoot ? [] : rows("/proc/1/\(name)")
        return hosts.isEmpty ? rows("/proc/\(name)") : hosts
    }
}

extension Substring.UTF8View {
    package var words: [Substring] { split(separator: UInt8(ascii: " ")).map(Substring.init) }
}

extension [Substring] {
    /// The word at that place as a number. Counters are doubles because their sums cannot overflow.
    package func number(at index: Int) -> Double? {
        indices.contains(index) ? Double(self[index]) : nil
    }
}
