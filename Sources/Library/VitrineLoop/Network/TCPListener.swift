import CVitrineLibuv
import Glibc
import VitrineRx

/// An address that could not be listened on. Its description is one line for the operator.
package struct ListenError: Error, CustomStringConvertible {
    package let address: ListenAddress
    package let cause: SystemError

    package var description: String {
        let reason =
            switch cause.code {
            case EADDRINUSE: "the port is already in use. Stop what uses it, or choose another port"
            case EACCES: "permission denied. Choose a port above 1023"
            case EADDRNOTAVAIL: "this machine has no such address. Use one of its own, or 0.0.0.0 for all"
            default: cause.description
            }
        return "Cannot listen on \(address): \(reason)."
    }
}

/// Accepts connections until it is closed.
package final class TCPListener: Channel {
    /// The kernel takes no more from us while this much waits to be sent, so that a stalled reader costs little and
    /// is noticed early. Data in flight does not count, so a fast, distant reader is not slowed.
    private static let unsentLimit: Int32 = 32 * 1024
    /// A peer that acknowledges nothing for this long has vanished.
    private static let silenceLimitMilliseconds: Int32 = 180_000
    private static let acceptsPerTurn = 256
    private static let pauseWithoutDescriptors = Duration.milliseconds(100)

    /// The address in use, with the real port.
    package let address: ListenAddress
    /// Takes each new connection and its peer's address.
    package var onConnection: ((TCPConnection, IPAddress) -> Void)?
    /// Hears that connections have to wait, for lack of descriptors or memory.
    package var onShortage: ((SystemError) -> Void)?
    private var pause: Disposable?

    package init(loop: EventLoop, address: ListenAddress) throws(ListenError) {
        do {
            var storage = sockaddr_storage(address)
            let descriptor = try Self.listen(on: &storage)
            self.address = storage.address
            try super.init(loop: loop, owning: descriptor)
        } catch {
            throw ListenError(address: address, cause: error)
        }
        watch(.readable)
    }

    override func becameReady(_: Readiness) {
        for _ in 0..<Self.acceptsPerTurn where isOpen {
            var peer = sockaddr_storage()
            let accepted = accept_nonblocking(descriptor, &peer)
            guard accepted >= 0 else {
                let error = SystemError.last
                if error.isShortage { pauseAccepting(for: error) }
                return
            }
            guard let connection = try? TCPConnection(loop: loop, owning: accepted) else { continue }
            onConnection?(connection, peer.address.ip)
        }
    }

    override func didClose() {
        pause?.dispose()
        onConnection = nil
        onShortage = nil
    }

    /// The waiting connection keeps the socket readable, so watching on would spin.
    private func pauseAccepting(for shortage: SystemError) {
        onShortage?(shortage)
        watch([])
        pause = loop.schedule(after: Self.pauseWithoutDescriptors) { [weak self] in self?.watch(.readable) }
    }

    /// Opens a listening socket, and replaces `address` with the one that it got.
    private static func listen(on address: inout sockaddr_storage) throws(SystemError) -> Int32 {
        let listener = socket(Int32(address.ss_family), Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        guard listener >= 0 else { throw .last }
        // Accepted sockets inherit these options, which saves three system calls for each.
        let tcp = Int32(IPPROTO_TCP)
        let options = [
            (SOL_SOCKET, SO_REUSEADDR, 1), (tcp, TCP_NODELAY, 1), (tcp, TCP_NOTSENT_LOWAT, unsentLimit),
            (tcp, TCP_USER_TIMEOUT, silenceLimitMilliseconds),
        ]
        for (level, name, value) in options {
            setsockopt(listener, level, name, [value], socklen_t(MemoryLayout<Int32>.size))
        }
        guard address.pass(to: { bind(listener, $0, $1) }) == 0, Glibc.listen(listener, .max) == 0,
            address.pass(to: { getsockname(listener, $0, &$1) }) == 0
        else {
            let error = SystemError.last
            Glibc.close(listener)
            throw error
        }
        return listener
    }
}
