import CVitrineLibuv
import Glibc

/// A failed system call.
package struct SystemError: Error, Equatable, CustomStringConvertible {
    /// The value of `errno`.
    package let code: Int32

    package init(code: Int32) {
        self.code = code
    }

    /// The failure that a libuv function returned.
    init(status: Int32) {
        code = -status
    }

    /// The failure of the call that this thread has just made.
    package static var last: SystemError { SystemError(code: errno) }

    /// Whether the same call may succeed once the descriptor is ready.
    var isTemporary: Bool { code == EAGAIN || code == EINTR }

    /// Whether it was for lack of descriptors or memory.
    package var isShortage: Bool { [EMFILE, ENFILE, ENOBUFS, ENOMEM].contains(code) }

    /// A lower-case phrase, such as "permission denied".
    package var description: String { String(cString: uv_strerror(-code)) }
}
