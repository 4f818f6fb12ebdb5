import CVitrineResolver
import Glibc
import VitrineClient
import VitrineLoop
import VitrineSupport

/// One question to a DNS server, through glibc's resolver. It bypasses `/etc/hosts` and the search list.
struct DNSQuery: Sendable {
    enum RecordType: String, CaseIterable {
        case a = "A"
        case aaaa = "AAAA"
        case cname = "CNAME"
        case mx = "MX"
        case ns = "NS"
        case ptr = "PTR"
        case txt = "TXT"

        fileprivate var code: ns_type {
            [.a: ns_t_a, .aaaa: ns_t_aaaa, .cname: ns_t_cname, .mx: ns_t_mx, .ns: ns_t_ns, .ptr: ns_t_ptr][self]
                ?? ns_t_txt
        }
    }

    struct Reply: Sendable {
        /// Zero for success.
        let code: Int
        /// Those of the type that was asked for.
        let answers: [String]
        let elapsed: Duration
    }

    let name: String
    let type: RecordType
    /// Nil for the system's.
    let resolver: ListenAddress?

    var server: String { resolver?.description ?? "the system's resolver" }

    /// It blocks.
    func ask(within timeout: Duration) throws -> Reply {
        var bytes = [UInt8](repeating: 0, count: Int(NS_MAXMSG))
        let (start, seconds) = (ContinuousClock.now, Int32(max(timeout.milliseconds / 3000, 1)))
        let length = resolver_ask(
            name, Int32(type.code.rawValue), resolver?.ip.description, Int32(resolver?.port ?? 0), seconds, &bytes)
        let elapsed = ContinuousClock.now - start
        guard length >= 0 else {
            let cause = SystemError(code: -length)
            if cause.isShortage { throw cause }
            throw ClientError.unreachable(
                host: server, reason: cause.code == ETIMEDOUT ? "it gave no answer" : "\(cause)")
        }
        guard let answers = bytes.withUnsafeBufferPointer({ answers(in: .init(rebasing: $0.prefix(Int(length)))) })
        else {
            throw ClientError.badReply(host: server, reason: "it is not DNS")
        }
        return Reply(code: Int(bytes[3] & 0x0F), answers: answers, elapsed: elapsed)
    }

    /// Nil if it is not DNS.
    func answers(in reply: UnsafeBufferPointer<UInt8>) -> [String]? {
        var (message, record, answers) = (ns_msg(), ns_rr(), [String]())
        guard ns_initparse(reply.baseAddress, Int32(reply.count), &message) == 0 else { return nil }
        for index in 0..<Int32(message._counts.1) {
            guard ns_parserr(&message, ns_s_an, index, &record) == 0 else { return nil }
            guard record.type == type.code.rawValue else { continue }
            guard let text = text(of: .init(start: record.rdata, count: Int(record.rdlength)), in: message) else {
                return nil
            }
            answers.append(text)
        }
        return answers
    }

    private func text(of data: UnsafeBufferPointer<UInt8>, in message: ns_msg) -> String? {
        func name(at offset: Int) -> String? {
            var text = [UInt8](repeating: 0, count: Int(NS_MAXDNAME))
            guard offset < data.count, let start = data.baseAddress,
                ns_name_uncompress(message._msg, message._eom, start + offset, &text, text.count) >= 0
            else { return nil }
            return String(decoding: text.prefix { $0 != 0 }, as: UTF8.self)
        }
        switch type {
        case .a, .aaaa: return data.count == (type == .a ? 4 : 16) ? IPAddress(bytes: Array(data)).description : nil
        case .cname, .ns, .ptr: return name(at: 0)
        case .mx: return name(at: 2).map { "\(Int(data[0]) << 8 | Int(data[1])) \($0)" }
        case .txt:
            // Its pieces each begin with their length, and are one text.
            var (rest, text) = (data[...], [UInt8]())
            while let length = rest.popFirst() {
                (text, rest) = (text + rest.prefix(Int(length)), rest.dropFirst(Int(length)))
            }
            return String(decoding: text, as: UTF8.self)
        }
    }
}
