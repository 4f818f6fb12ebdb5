import FoundationEssentials
import VitrineHTTP
import VitrinePublic

/// The files that a page loads, by their paths below `/assets/`.
package struct Assets {
    private(set) var files: [(path: String, file: StaticFile)] = []

    /// The folders that a page loads only once it has a scene of theirs to draw.
    private let deferredFolders: [String]

    /// The built-in files in the named folders of `Public/`, folder by folder. The others are served only with
    /// `othersOnDemand`.
    package init(builtIn folders: [String], othersOnDemand: Bool = false) {
        let all = embeddedFiles.compactMap { $0.path.split(separator: "/").dropLast().first.map(String.init) }
        deferredFolders = othersOnDemand ? Set(all).subtracting(folders).sorted() : []
        for folder in folders + deferredFolders {
            for file in embeddedFiles where file.path.hasPrefix(folder + "/") {
                add(file.path, bytes: Self.decode(file.content), gzipped: Self.decode(file.gzipped))
            }
        }
    }

    func isLoadedAtFirst(_ path: String) -> Bool { !deferredFolders.contains { path.hasPrefix($0 + "/") } }

    /// Adds an app's own files, as they are now, under `app/`.
    mutating func addApp(folder: String) throws {
        let paths: [String]
        do {
            paths = try FileManager.default.subpathsOfDirectory(atPath: folder)
        } catch {
            throw MissingFolder(path: folder)
        }
        for path in paths.sorted() where !path.split(separator: "/").contains(where: { $0.hasPrefix(".") }) {
            // Folders have no contents.
            guard let content = FileManager.default.contents(atPath: "\(folder)/\(path)") else { continue }
            add("app/\(path)", bytes: Array(content), gzipped: nil)
        }
    }

    static var pageTemplate: String {
        String(
            decoding: embeddedFiles.first { $0.path == "index.html" }.map { decode($0.content) } ?? [], as: UTF8.self)
    }

    private mutating func add(_ path: String, bytes: [UInt8], gzipped: [UInt8]?) {
        files.append((path, StaticFile(path: path, bytes: bytes, gzipped: gzipped)))
    }

    private static func decode(_ base64: StaticString) -> [UInt8] {
        Array(Data(base64Encoded: base64.description) ?? Data())
    }

    private struct MissingFolder: Error, CustomStringConvertible {
        let path: String

        var description: String {
            "Cannot read the folder of views \"\(path)\" from \(FileManager.default.currentDirectoryPath)."
        }
    }
}
