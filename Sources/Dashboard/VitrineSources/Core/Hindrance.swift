import Glibc
import VitrineClient
import VitrineLoop

/// A fetch that this server lacked the means to make, which says nothing about the other side.
struct Hindrance: Error, CustomStringConvertible {
    let cause: SystemError

    var description: String { "This server cannot fetch it just now: \(cause)." }
}

extension Hindrance {
    /// Nil unless a shortage of ours is, or may well be, the cause of `error`.
    init?(behind error: any Error) {
        let cause: SystemError? =
            switch error {
            case CommandError.cannotStart(let cause) where cause.isShortage || cause.code == EAGAIN: cause
            // Of a thread that could not start, or a file that could not be opened.
            case let cause as SystemError: cause
            case ClientError.unreachable, ClientError.tls, ClientError.badFile: Descriptors.shortage
            default: nil
            }
        guard let cause else { return nil }
        self.cause = cause
    }
}
