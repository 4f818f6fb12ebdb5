import Glibc
import VitrineLoop
import VitrineSupport

/// Plain file access. Every call may block, so none belongs on the loop.
enum Files {
    /// Why a file could not be read, as a lower-case phrase.
    struct Failure: Error, CustomStringConvertible {
        let description: String
        var cause: SystemError?

        fileprivate static var last: Failure {
            let cause = SystemError.last
            return Failure(description: String(cString: strerror(cause.code)).lowercased(), cause: cause)
        }
    }

    static let sizeLimit = 16 << 20

    /// The whole of a regular file, and when it was last written.
    static func read(_ path: String) throws(Failure) -> (bytes: [UInt8], modified: Timestamp) {
        // Without O_NONBLOCK, opening a named pipe would wait for a writer.
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw .last }
        defer { close(descriptor) }
        var status = stat()
        guard fstat(descriptor, &status) == 0 else { throw .last }
        guard status.st_mode & S_IFMT == S_IFREG else { throw Failure(description: "it is not a regular file") }

        var bytes: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: min(max(status.st_size, 4096), 1 << 18))
        while bytes.count <= sizeLimit {
            let count = Glibc.read(descriptor, &chunk, chunk.count)
            if count == 0 { return (bytes, timestamp(of: status.st_mtim)) }
            guard count > 0 || errno == EINTR else { throw .last }
            bytes += chunk.prefix(max(count, 0))
        }
        throw Failure(description: "it is larger than \(sizeLimit.bytesInWords)")
    }

    static func text(_ path: String) -> String? {
        (try? read(path)).map { String(decoding: $0.bytes, as: UTF8.self) }
    }

    /// Follows symbolic links.
    static func status(_ path: String) -> stat? {
        var status = stat()
        return stat(path, &status) == 0 ? status : nil
    }

    /// The names in a folder, in no order, without the hidden ones.
    static func names(in folder: String) -> [String] {
        guard let stream = opendir(folder) else { return [] }
        defer { closedir(stream) }
        var names: [String] = []
        while let entry = readdir(stream) {
            guard let name = entry.pointer(to: \.d_name) else { continue }
            names.append(String(cString: UnsafeRawPointer(name).assumingMemoryBound(to: CChar.self)))
        }
        return names.filter { !$0.hasPrefix(".") }
    }

    private static func timestamp(of time: timespec) -> Timestamp {
        min(max(time.tv_sec, 0), 1 << 40) * 1000 + time.tv_nsec / 1_000_000
    }
}
