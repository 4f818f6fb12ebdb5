import CVitrineCurl
import Glibc
import VitrineLoop
import VitrineSupport

/// A file of certificates or a key. Reading it may block, and parsing a bundle is slow, so neither belongs on the loop.
struct PEMFile: Hashable, Sendable {
    private static let sizeLimit = 16 << 20

    let path: String
    /// The key or variable that names it.
    let name: String

    func failure(_ reason: String) -> ClientError { .badFile(name: name, reason: reason) }

    func read() throws(ClientError) -> [UInt8] {
        // Without O_NONBLOCK, opening a named pipe would wait for a writer.
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw failure(.last) }
        defer { close(descriptor) }
        do {
            if let bytes = try readWhole(descriptor, limit: Self.sizeLimit) { return bytes }
        } catch {
            throw failure(error)
        }
        throw failure("it is larger than \(Self.sizeLimit.bytesInWords)")
    }

    private func failure(_ cause: SystemError) -> ClientError {
        failure("the file cannot be read (\(String(cString: strerror(cause.code)).lowercased()))")
    }

    /// Lets OpenSSL read `bytes`, and leaves none of its errors behind on the thread.
    static func parse<Value>(_ bytes: [UInt8], with body: (OpaquePointer?) -> Value) -> Value {
        bytes.withUnsafeBytes { buffer in
            let input = BIO_new_mem_buf(buffer.baseAddress, Int32(clamping: buffer.count))
            defer {
                BIO_free(input)
                ERR_clear_error()
            }
            return body(input)
        }
    }

    /// Without this, OpenSSL would ask for a password at the terminal.
    static let noPassword:
        @convention(c) (UnsafeMutablePointer<CChar>?, Int32, Int32, UnsafeMutableRawPointer?) -> Int32 =
            { _, _, _, _ in -1 }
}
