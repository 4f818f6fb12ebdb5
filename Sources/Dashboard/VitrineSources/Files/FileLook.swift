import Glibc

/// What one look at a path shows.
struct FileLook: Sendable {
    /// What tells one state of a file from another. No program can set the time of the last status change back.
    struct Version: Equatable {
        private let device, inode: UInt
        private let size: Int
        private let written, changed: Duration

        fileprivate init(_ status: stat) {
            (device, inode, size) = (status.st_dev, status.st_ino, status.st_size)
            (written, changed) = (Duration(status.st_mtim), Duration(status.st_ctim))
        }
    }

    /// Nil if there is no such file.
    let version: Version?
    /// The file system that answered: the file's, or else that of the nearest folder above it.
    let device: UInt?

    /// It blocks for as long as that file system does.
    init(at path: String) {
        let status = Files.status(path)
        version = status.map(Version.init)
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
