import Glibc
import VitrineLoop

/// What one look at a path shows.
struct FileLook: Sendable {
    /// Nil if there is no such file.
    let version: FileVersion?
    /// The file system that answered: the file's, or else that of the nearest folder above it.
    let device: UInt?

    /// It blocks for as long as that file system does.
    init(at path: String) {
        let status = Files.status(path)
        version = status.map(FileVersion.init)
        device = (status ?? Self.folders(above: path).lazy.compactMap(Files.status).first)?.st_dev
    }

    /// The nearest first.
    static func folders(above path: String) -> some Sequence<String> {
        sequence(first: path) { path in
            path.utf8.dropLast().lastIndex(of: UInt8(ascii: "/")).map { String(path[...$0]) }
        }
        .dropFirst()
    }
}
