import Glibc
import VitrineLoop
import VitrineSupport

/// Plain file access. Every call may block, so none belongs on the loop.
package enum Files {
    /// Why a file could not be read, as a lower-case phrase.
    package struct Failure: Error, CustomStringConvertible {
        package let description: String
        var cause: SystemError?

        fileprivate static func system(_ cause: SystemError) -> Failure {
            Failure(description: String(cString: strerror(cause.code)).lowercased(), cause: cause)
        }
    }

    static let sizeLimit = 16 << 20

    /// The whole of a regular file, and when it was last written.
    package static func read(_ path: String) throws(Failure) -> (bytes: [UInt8], modified: Timestamp) {
        // Without O_NONBLOCK, opening a named pipe would wait for a writer.
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw .system(.last) }
        defer { close(descriptor) }
        var status = stat()
        guard fstat(descriptor, &status) == 0 else { throw .system(.last) }
        guard status.st_mode & S_IFMT == S_IFREG else { throw Failure(description: "it is not a regular file") }

        do {
            let chunkSize = min(max(status.st_size, 4096), 1 << 18)
            let bytes = try readWhole(descriptor, limit: sizeLimit, chunkSize: chunkSize)
            if let bytes { return (bytes, timestamp(of: status.st_mtim)) }
        } catch {
            throw .system(error)
        }
        throw Failure(description: "it is larger than \(sizeLimit.bytesInWords)")
    }

    static func text(_ path: String) -> String? {
        (try? read(path)).map { String(decoding: $0.bytes, as: UTF8.self) }
    }

    /// Follows symbolic links.
    package static func status(_ path: String) -> stat? {
        var status = stat()
        return stat(path, &status) == 0 ? status : nil
    }

    /// The names in a folder, in no order, without the hidden ones.
    package static func names(in folder: String) -> [String] {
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
