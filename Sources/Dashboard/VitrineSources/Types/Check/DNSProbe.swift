import VitrineClient
import VitrineConfig
import VitrineHTTP
import VitrineLoop
import VitrineRx
import VitrineSupport

/// A check's `dns`.
struct DNSProbe: Probe {
    private let query: DNSQuery
    /// Each must be among the answers.
    private let expected: [String]

    init?(_ keys: ConfigKeys) {
        let host = ConfigValue<String>.text.takingVariables(.plain).map(placeholder: "") { text in
            guard let ascii = WebURL("http://\(text)")?.inASCII?.host, !text.contains(where: "/:@?# ".contains),
                ascii.utf8.count <= 254, ascii.split(separator: ".").allSatisfy({ $0.utf8.count <= 63 }),
                !ascii.contains(".."), !ascii.hasPrefix("."), IPAddress(text) == nil
            else { throw ConfigFault("expected a name such as example.com") }
            return ascii
        }
        let name = keys.optional("dns", host, "A name that should resolve.")
        let type = keys.optional("record", .choice(DNSQuery.RecordType.self), "The type to ask for; A if unset.") ?? .a
        let resolver = keys.optional(
            "resolver", .resolver, "The IP address of the server to ask; the system's if unset.")
        let answers = keys.optional(
            "expect", .list(of: .located(.text.takingVariables(.plain)), orOne: true), "Answers that it must give.")
        guard let name else { return nil }
        query = DNSQuery(name: name, type: type, resolver: resolver)
        expected = (answers ?? []).map { type.normalised($0.value) }
        for answer in answers ?? [] where [.a, .aaaa].contains(type) && !answer.value.contains("$") {
            guard IPAddress(answer.value.stripped)?.isIPv6 != (type == .aaaa) else { continue }
            keys.reject(
                answer, "expect: \(answer.quoted) cannot be in a record of type \(type.rawValue); set \"record\"")
        }
    }

    func attempt(in context: SourceContext) -> Single<CheckResult> {
        // Where the system's resolver is, nobody knows.
        guard !context.client.refuses("http://\(query.resolver?.description ?? "resolver.invalid")") else {
            return .error(ClientError.offline(host: query.server))
        }
        let reply = context.loop.ownThreads.offload { [query, timeout = context.timeout] in
            try query.ask(within: timeout)
        }
        let silence = CheckResult(fault: "No answer came from \(query.server) within \(context.timeout.inWords).")
        return context.waitFor(connecting: reply.map(judge), orElse: silence)
    }

    private func judge(_ reply: DNSQuery.Reply) -> CheckResult {
        let (name, type, found) = (query.name, query.type.rawValue, reply.answers.map(query.type.normalised))
        let lacking = expected.filter { wanted in
            // A mail server may be given with its preference, or without.
            !found.contains { $0 == wanted || query.type == .mx && $0.hasSuffix(" " + wanted) }
        }
        let fault: String? =
            switch reply.code {
            case 3: "There is no name \(name)."
            case 5: "The resolver refused to answer for \(name)."
            case 1...: "The resolver failed to answer for \(name), with code \(reply.code)."
            case _ where found.isEmpty: "\(name) has no \(type) record."
            case _ where !lacking.isEmpty:
                "\(name) gives \(Suggestion.list(found)), and not \(Suggestion.list(lacking))."
            default: nil
            }
        return CheckResult(fault: fault, latency: reply.elapsed, answers: found)
    }
}

extension DNSQuery.RecordType {
    fileprivate func normalised(_ answer: String) -> String {
        guard self != .txt else { return answer }
        let text = answer.stripped.lowercased()
        return IPAddress(text)?.description ?? (text.count > 1 && text.hasSuffix(".") ? String(text.dropLast()) : text)
    }
}

extension ConfigValue where Value == ListenAddress {
    fileprivate static var resolver: Self {
        parsed(placeholder: .usual, expecting: "an IP address, with a port if it is not 53, such as 10.0.0.1:5353") {
            text in
            let authority = Authority(text)
            let host = authority.host.filter { $0 != "[" && $0 != "]" }
            if let bare = IPAddress(text) { return ListenAddress(ip: bare, port: 53) }
            guard let ip = IPAddress(host), let port = UInt16(authority.port ?? "53"), port > 0 else { return nil }
            return ListenAddress(ip: ip, port: Int(port))
        }
    }
}
