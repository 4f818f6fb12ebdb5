import Glibc

/// An iconv conversion to UTF-8.
final class Converter {
    private let descriptor: iconv_t

    init?(from encoding: String) {
        guard let descriptor = iconv_open("UTF-8", encoding), Int(bitPattern: descriptor) != -1 else { return nil }
        self.descriptor = descriptor
    }

    deinit { iconv_close(descriptor) }

    /// Converts everything, putting U+FFFD for each `unit` bytes that mean nothing.
    func text(from bytes: [UInt8], unit: Int) -> String {
        var input = bytes.map { CChar(truncatingIfNeeded: $0) }
        var chunk = [CChar](repeating: 0, count: 16_384)
        var output: [UInt8] = []
        input.withUnsafeMutableBufferPointer { input in
            chunk.withUnsafeMutableBufferPointer { chunk in
                var source = input.baseAddress
                var unread = input.count
                while unread > 0 {
                    var target = chunk.baseAddress
                    var room = chunk.count
                    let isStuck = iconv(descriptor, &source, &unread, &target, &room) == -1 && errno != E2BIG
                    output += UnsafeRawBufferPointer(chunk).dropLast(room)
                    guard isStuck else { continue }
                    output += "\u{FFFD}".utf8
                    source = source?.advanced(by: min(unit, unread))
                    unread -= min(unit, unread)
                }
            }
        }
        return String(decoding: output, as: UTF8.self)
    }
}
