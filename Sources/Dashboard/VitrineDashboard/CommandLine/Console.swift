import Glibc
import VitrineConfig
import VitrineSupport

/// Why a command could not do its job.
struct Failure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}

/// A command line that makes no sense.
struct UsageError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}

/// Writes straight to the descriptors, so that a program reading a pipe gets each line at once.
enum Console {
    /// Returns false if nobody is reading any more.
    @discardableResult
    static func print(_ text: String, to descriptor: Int32 = STDOUT_FILENO) -> Bool {
        writeWhole(text + "\n", to: descriptor)
    }

    /// Rows from a server, in columns under their headings.
    static func table(_ headings: [String], _ rows: [[String?]]) -> String {
        let lines = [headings] + rows.map { $0.map { ($0 ?? "").onOneLine } }
        let widths = headings.indices.map { column in lines.map { $0[column].count }.max() ?? 0 }
        return lines.map {
            zip($0, widths).map { $0 + String(repeating: " ", count: $1 + 2 - $0.count) }.joined().stripped
        }
        .joined(separator: "\n")
    }

    /// Says what went wrong, and returns the exit status for it.
    static func report(_ error: any Error) -> Int32 {
        // A file's problems go out bare, in the form that editors jump to.
        print(error is ConfigErrors ? "\(error)" : "vitrine: \(error)", to: STDERR_FILENO)
        return error is UsageError ? 2 : 1
    }
}
