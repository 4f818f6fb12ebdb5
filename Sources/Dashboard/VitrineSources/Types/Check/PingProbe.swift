import VitrineClient
import VitrineConfig
import VitrineLoop
import VitrineRx
import VitrineSupport

/// A check's `ping`.
struct PingProbe: Probe {
    /// As a URL has it, so an IPv6 address is in brackets.
    private let host: String

    init?(_ keys: ConfigKeys) {
        let name = ConfigValue<String>.text.takingVariables(.plain).map(placeholder: "") { text in
            let host = IPAddress(text)?.isIPv6 == true ? "[\(text)]" : text
            guard let url = WebURL("http://\(host):1"), url.host == host.lowercased(), let ascii = url.inASCII else {
                throw ConfigFault("expected a host's name or address, such as nas.example.com, without scheme or port")
            }
            return ascii.host
        }
        guard let host = keys.optional("ping", name, "A host that should answer pings.") else { return nil }
        self.host = host
    }

    func attempt(in context: SourceContext) -> Single<CheckResult> {
        guard !context.client.refuses("http://\(host)") else { return .error(ClientError.offline(host: host)) }
        let loop = context.loop
        // One lost packet is no outage, so more follow until one is answered.
        let reply = address(on: loop).flatMap { loop.ping($0, every: min(context.timeout / 4, .seconds(1))) }
            .map { CheckResult(fault: nil, latency: $0) }.catch { throw explain($0) }
        return context.waitFor(
            connecting:
                reply, orElse: CheckResult(fault: "\(host) answered no ping within \(context.timeout.inWords)."))
    }

    private func address(on loop: EventLoop) -> Single<IPAddress> {
        // No resolver is asked about this machine, so `--offline` holds.
        let known =
            IPAddress(host.filter { $0 != "[" && $0 != "]" })
            ?? (WebURL("http://\(host)")?.isLoopback == true ? IPAddress("127.0.0.1") : nil)
        if let known { return .just(known) }
        return loop.ownThreads.offload { [host] in
            guard let found = IPAddress(lookingUp: host) else {
                throw ClientError.unreachable(host: host, reason: "its name could not be looked up")
            }
            return found
        }
    }

    private func explain(_ error: any Error) -> any Error {
        switch error as? PingError {
        case .notAllowed:
            SourceError(
                "This system does not let Vitrine ping. Add its group to the sysctl net.ipv4.ping_group_range, "
                    + "or check a port with \"tcp\".")
        case .unreachable(let cause): ClientError.unreachable(host: host, reason: cause.description)
        case nil: error
        }
    }
}
