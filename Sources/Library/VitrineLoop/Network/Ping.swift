import Glibc
import VitrineRx

/// Why a ping got no answer. A shortage of this process's is a ``SystemError`` instead.
package enum PingError: Error {
    case notAllowed
    case unreachable(SystemError)
}

extension EventLoop {
    /// Sends an echo request at each interval until one is answered, and gives the time that that one took.
    package func ping(_ address: IPAddress, every interval: Duration) -> Single<Duration> {
        .create { [self] observer in
            do {
                let echo = try EchoSocket(loop: self, to: address, report: observer)
                echo.send(every: interval)
                return Disposables.create { echo.close() }
            } catch {
                observer(.failure(error))
                return Disposables.create()
            }
        }
    }
}

/// ICMP to one address: through a datagram socket, which needs no privilege, or else a raw one.
private final class EchoSocket: Channel {
    private let isIPv6: Bool
    private let isRaw: Bool
    private let report: (Result<Duration, any Error>) -> Void
    /// Tells our answers from those of other pings, which a raw socket gets too.
    private let mark = Array(randomToken(bytes: 8).utf8)
    private var sent: [ContinuousClock.Instant] = []
    private var timer: (any Disposable)?

    init(loop: EventLoop, to address: IPAddress, report: @escaping (Result<Duration, any Error>) -> Void) throws {
        let (family, icmp) = address.isIPv6 ? (AF_INET6, IPPROTO_ICMPV6) : (AF_INET, IPPROTO_ICMP)
        let open = { (type: __socket_type) in socket(family, Int32(type.rawValue | SOCK_CLOEXEC.rawValue), Int32(icmp))
        }
        let datagram = open(SOCK_DGRAM)
        let descriptor = datagram >= 0 ? datagram : open(SOCK_RAW)
        guard descriptor >= 0 else {
            let cause = SystemError.last
            if cause.isShortage { throw cause }
            throw cause.code == EAFNOSUPPORT ? PingError.unreachable(cause) : PingError.notAllowed
        }
        (isIPv6, isRaw, self.report) = (address.isIPv6, datagram < 0, report)
        try super.init(loop: loop, owning: descriptor)
        var target = sockaddr_storage(ListenAddress(ip: address, port: 0))
        guard target.pass(to: { connect(descriptor, $0, $1) }) == 0 else {
            let cause = SystemError.last
            close()
            throw PingError.unreachable(cause)
        }
        watch(.readable)
    }

    func send(every interval: Duration) {
        var packet = [isIPv6 ? 128 : 8, 0, 0, 0, 0, 0, UInt8(sent.count >> 8 & 0xFF), UInt8(sent.count & 0xFF)] + mark
        // The kernel works the checksum out itself, but for a raw socket of IPv4.
        var sum = stride(from: 0, to: packet.count, by: 2).reduce(0) { $0 + Int(packet[$1]) << 8 + Int(packet[$1 + 1]) }
        while sum > 0xFFFF { sum = sum >> 16 + sum & 0xFFFF }
        (packet[2], packet[3]) = (~UInt8(sum >> 8), ~UInt8(sum & 0xFF))
        sent.append(.now)
        timer = loop.schedule(after: interval) { [weak self] in self?.send(every: interval) }
        if Glibc.send(descriptor, packet, packet.count, 0) < 0, !SystemError.last.isTemporary { fail() }
    }

    override func becameReady(_: Readiness) {
        switch read() {
        case .bytes(let bytes):
            let headerLength = isRaw && !isIPv6 ? Int((bytes.first ?? 0) & 0x0F) * 4 : 0
            let reply = Array(bytes.dropFirst(headerLength))
            guard reply.first == (isIPv6 ? 129 : 0), reply.dropFirst(8).elementsEqual(mark),
                case let number = Int(reply[6]) << 8 | Int(reply[7]), number < sent.count
            else { return }
            report(.success(.now - sent[number]))
        case .failure: fail()
        case .nothingYet, .end: break
        }
    }

    override func close() {
        timer?.dispose()
        super.close()
    }

    private func fail() {
        let cause = SystemError.last
        report(.failure(cause.isShortage ? cause : PingError.unreachable(cause)))
    }
}
