import FoundationEssentials

/// An app's own browser modules, styles and pictures: a folder, or files that are compiled into the program.
///
/// They are served under `/assets/app/`, and the page loads each `.js` and `.css` file. Hidden files and Swift files
/// are left out. The plugin `VitrineEmbedViews` gives a target its `Views` folder as `AppViews.embedded`.
public struct AppViews: Sendable {
    /// A file as the plugin writes it.
    public struct File: Sendable {
        fileprivate let path: StaticString
        fileprivate let content: StaticString
        fileprivate let gzipped: StaticString

        /// All three are in Base64, which compiles fast and needs no escaping. `gzipped` may be empty.
        public init(path: StaticString, content: StaticString, gzipped: StaticString) {
            (self.path, self.content, self.gzipped) = (path, content, gzipped)
        }
    }

    typealias Contents = [(path: String, bytes: [UInt8], gzipped: [UInt8]?)]

    /// In the order of their paths.
    let read: @Sendable () throws -> Contents
}

extension AppViews {
    /// The files of a folder, as they are when the program starts. It is looked for beside the calling source file and
    /// then, for a program that has left its sources behind, in the working directory.
    public static func folder(_ path: String, besideFile file: String = #filePath) -> AppViews {
        let beside = "\(file[..<(file.lastIndex(of: "/") ?? file.startIndex)])/\(path)"
        let isBeside = !path.hasPrefix("/") && FileManager.default.fileExists(atPath: beside)
        return AppViews { try contents(ofFolder: isBeside ? beside : path) }
    }

    /// The files that the plugin has embedded.
    public init(embedding files: [File]) {
        self.init {
            files.map { file in
                let gzipped = file.gzipped.decodedFromBase64
                return (
                    path: String(decoding: file.path.decodedFromBase64, as: UTF8.self),
                    bytes: file.content.decodedFromBase64, gzipped: gzipped.isEmpty ? nil : gzipped
                )
            }
            .sorted { $0.path < $1.path }
        }
    }

    private static func contents(ofFolder folder: String) throws -> Contents {
        guard let paths = try? FileManager.default.subpathsOfDirectory(atPath: folder) else {
            throw MissingFolder(path: folder)
        }
        return paths.sorted().compactMap { path in
            let isHidden = path.split(separator: "/").contains { $0.hasPrefix(".") }
            guard !isHidden, !path.hasSuffix(".swift") else { return nil }
            // Folders have no contents.
            return FileManager.default.contents(atPath: "\(folder)/\(path)").map { (path, Array($0), nil) }
        }
    }

    private struct MissingFolder: Error, CustomStringConvertible {
        let path: String

        var description: String {
            "Cannot read the folder of views \"\(path)\" from \(FileManager.default.currentDirectoryPath)."
        }
    }
}

extension StaticString {
    var decodedFromBase64: [UInt8] { Array(Data(base64Encoded: description) ?? Data()) }
}
