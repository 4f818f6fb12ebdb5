import FoundationEssentials

/// What the archive brings in `lib/vitrine`, beside the program's `bin`. Each is nil in any other installation.
enum Bundled {
    static let jq = path(of: "jq")
    static let mariaDBPlugins = path(of: "mariadb")

    private static func path(of name: String) -> String? {
        let files = FileManager.default
        guard let program = try? files.destinationOfSymbolicLink(atPath: "/proc/self/exe") else { return nil }
        let path = URL(filePath: program).deletingLastPathComponent().path + "/../lib/vitrine/\(name)"
        return files.fileExists(atPath: path) ? path : nil
    }
}
