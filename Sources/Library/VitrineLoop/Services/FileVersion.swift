import Glibc

/// What tells one state of a file or folder from another. No program can set the time of the last status change back.
package struct FileVersion: Equatable, Sendable {
    package let size: Int
    private let device, inode: UInt
    private let written, changed: Duration

    package init(_ status: stat) {
        (device, inode, size) = (status.st_dev, status.st_ino, status.st_size)
        (written, changed) = (Duration(status.st_mtim), Duration(status.st_ctim))
    }

    /// Nil if there is no such file.
    package init?(at path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        self.init(status)
    }
}
