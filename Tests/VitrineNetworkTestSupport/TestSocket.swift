import Glibc
import VitrineLoop

/// The client's end of a real loopback connection. It shares the server's thread, and runs the loop while it waits.
package final class TestSocket {
    /// What has been read and not yet taken.
    package var received: [UInt8] = []
    package private(set) var hasEnded = false
    package private(set) var wasReset = false

    private let loop: EventLoop
    private var descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)

    package init(loop: EventLoop, port: Int) throws {
        self.loop = loop
        let address = sockaddr_in(
            sin_family: sa_family_t(AF_INET), sin_port: UInt16(port).bigEndian,
            sin_addr: in_addr(s_addr: inet_addr("127.0.0.1")), sin_zero: (0, 0, 0, 0, 0, 0, 0, 0))
        let status = withUnsafeBytes(of: address) {
            connect(descriptor, $0.bindMemory(to: sockaddr.self).baseAddress, socklen_t($0.count))
        }
        guard status == 0 else { throw SystemError(code: errno) }
        setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NODELAY, [Int32(1)], 4)
    }

    deinit {
        close()
    }

    package var text: String { String(decoding: received, as: UTF8.self) }

    package func send(_ text: String) throws {
        var unsent = Array(text.utf8)[...]
        try loop.wait {
            unsent = unsent.dropFirst(offer(unsent))
            return unsent.isEmpty || wasReset
        }
    }

    /// Sends as much as the kernel takes at once, and returns how much that was.
    package func offer(_ bytes: ArraySlice<UInt8>) -> Int {
        let count = bytes.withUnsafeBytes { Glibc.send(descriptor, $0.baseAddress, $0.count, Int32(MSG_DONTWAIT)) }
        if count < 0, errno != EAGAIN { wasReset = true }
        return max(count, 0)
    }

    /// Reads what has arrived, without running the loop.
    package func readAvailable() {
        var buffer = [UInt8](repeating: 0, count: 1 << 16)
        while !hasEnded {
            let count = recv(descriptor, &buffer, buffer.count, Int32(MSG_DONTWAIT))
            if count < 0, errno == EAGAIN { return }
            if count < 0 { wasReset = true }
            if count <= 0 { hasEnded = true } else { received += buffer[..<count] }
        }
    }

    package func read(file: String = #fileID, line: Int = #line, until condition: () -> Bool) throws {
        try loop.wait(file: file, line: line) {
            readAvailable()
            return condition()
        }
    }

    package func readToEnd(file: String = #fileID, line: Int = #line) throws {
        try read(file: file, line: line) { hasEnded }
    }

    /// Stops sending but goes on reading.
    package func endOutput() {
        shutdown(descriptor, Int32(SHUT_WR))
    }

    package func close() {
        if descriptor >= 0 { Glibc.close(descriptor) }
        descriptor = -1
    }

    /// Closes as a crashed peer does.
    package func reset() {
        setsockopt(descriptor, SOL_SOCKET, SO_LINGER, [linger(l_onoff: 1, l_linger: 0)], 8)
        close()
    }
}
