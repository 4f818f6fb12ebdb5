import VitrineHTTP
import VitrinePublic

/// The files that a page loads, by their paths below `/assets/`.
package struct Assets {
    /// Only views import these, and not all of them.
    private static let importedWhenNeeded = ["runtime/vitrine.js", "runtime/text-input.js"]

    private(set) var files: [(path: String, file: StaticFile)] = []

    /// The folders that a page loads only once it has a scene of theirs to draw.
    private let deferredFolders: [String]

    /// The built-in files of `Public/`, folder by folder. A page loads those of `folders` at once.
    package init(loadedAtOnce folders: [String]) {
        let all = embeddedFiles.compactMap { $0.path.split(separator: "/").dropLast().first.map(String.init) }
        deferredFolders = Set(all).subtracting(folders).sorted()
        for folder in folders + deferredFolders {
            for file in embeddedFiles where file.path.hasPrefix(folder + "/") {
                add(file.path, bytes: file.content.decodedFromBase64, gzipped: file.gzipped.decodedFromBase64)
            }
        }
    }

    func isLoadedAtOnce(_ path: String) -> Bool {
        !Self.importedWhenNeeded.contains(path) && !deferredFolders.contains { path.hasPrefix($0 + "/") }
    }

    /// Adds an app's own files, as they are now, under `app/`.
    package mutating func add(_ views: AppViews) throws {
        for file in try views.read() { add("app/\(file.path)", bytes: file.bytes, gzipped: file.gzipped) }
    }

    static var pageTemplate: String {
        String(
            decoding: embeddedFiles.first { $0.path == "index.html" }?.content.decodedFromBase64 ?? [], as: UTF8.self)
    }

    private mutating func add(_ path: String, bytes: [UInt8], gzipped: [UInt8]?) {
        files.append((path, StaticFile(path: path, bytes: bytes, gzipped: gzipped)))
    }
}
