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

    /// Says what went wrong, and returns the exit status for it.
    static func report(_ error: any Error) -> Int32 {
        // A file's problems go out bare, in the form that editors jump to.
        print(error is ConfigErrors ? "\(error)" : "vitrine: \(error)", to: STDERR_FILENO)
        return error is UsageError ? 2 : 1
    }
}
