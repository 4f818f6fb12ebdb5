import FoundationEssentials
import Glibc
import VitrineStore
import VitrineSupport

/// A file in the data folder that tells clients where its server listens.
///
/// The server keeps it locked. An address that was left by a crash is thus never believed, and so no token goes to
/// whatever has that port now.
final class ServerURLFile {
    private let descriptor: Int32

    /// Stands for as long as it lives. Nil if it cannot be written, which costs clients only a `--url`.
    init?(in folder: DataFolder, pointingTo url: String) {
        descriptor = open(Self.path(in: folder), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600)
        let line = url + "\n"
        guard write(descriptor, line, line.utf8.count) == line.utf8.count, flock(descriptor, LOCK_EX) == 0 else {
            return nil
        }
    }

    deinit { close(descriptor) }

    /// The address of the server that is running on a folder.
    static func url(in folder: DataFolder) -> String? {
        let descriptor = open(path(in: folder), O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { return nil }
        defer { close(descriptor) }
        guard flock(descriptor, LOCK_SH | LOCK_NB) != 0, errno == EWOULDBLOCK else { return nil }
        return (try? String(contentsOfFile: path(in: folder), encoding: .utf8))?.stripped
    }

    private static func path(in folder: DataFolder) -> String { folder.path + "/server-url" }
}
