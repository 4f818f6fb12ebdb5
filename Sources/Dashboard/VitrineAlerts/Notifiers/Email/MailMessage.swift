import FoundationEssentials
import Glibc
import VitrineConfig
import VitrineSupport

/// An address, with the name of whoever has it.
struct Mailbox {
    let name: String
    let address: String
}

extension ConfigValue where Value == Mailbox {
    static var mailbox: Self {
        let kind = "one address, such as ops@example.com or Ops <ops@example.com>; write several as a list"
        return parsed(placeholder: Mailbox(name: "", address: "@"), expecting: kind) { text in
            let bracket = text.hasSuffix(">") ? text.lastIndex(of: "<") : nil
            let address = bracket.map { String(text[$0...].dropFirst().dropLast()) } ?? text
            let name = bracket.map { text[..<$0].stripped.filter { $0 != "\"" } } ?? ""
            let isPlain = address.utf8.allSatisfy { $0 > 0x20 && $0 < 0x7F && !#"<>(),;:\"[]"#.utf8.contains($0) }
            let parts = address.split(separator: "@", omittingEmptySubsequences: false)
            guard isPlain, parts.count == 2, !parts.contains(""), !name.contains("@") else { return nil }
            return Mailbox(name: name, address: address)
        }
    }
}

/// A plain-text mail as RFC 5322 has it.
struct MailMessage {
    let id: String
    let from: Mailbox
    let to: [Mailbox]
    let time: Timestamp
    let subject: String
    let text: String

    var bytes: [UInt8] {
        let lines = text.split(separator: "\n", omittingEmptySubsequences: false)
        let body = lines.joined(separator: "\r\n")
        let isPlain = lines.allSatisfy { $0.utf8.count <= 998 && $0.utf8.allSatisfy(Self.isPrintable) }
        let headers = [
            "Date: \(date)", "From: \(Self.written(from))", "To: \(to.map(Self.written).joined(separator: ",\r\n "))",
            "Subject: \(Self.encoded(subject))", "Message-ID: <\(id)\(from.address.drop { $0 != "@" })>",
            // So that no holiday notice answers it.
            "Auto-Submitted: auto-generated", "MIME-Version: 1.0", "Content-Type: text/plain; charset=utf-8",
            "Content-Transfer-Encoding: \(isPlain ? "7bit" : "base64")",
        ]
        let content = isPlain ? body : Data(body.utf8).base64EncodedString(options: .lineLength76Characters)
        return Array((headers + ["", content, ""]).joined(separator: "\r\n").utf8)
    }

    private var date: String {
        var (seconds, parts, text) = (time_t(time / 1000), tm(), [UInt8](repeating: 0, count: 64))
        gmtime_r(&seconds, &parts)
        let count = strftime(&text, text.count, "%a, %d %b %Y %H:%M:%S +0000", &parts)
        return String(decoding: text[..<count], as: UTF8.self)
    }

    private static func isPrintable(_ byte: UInt8) -> Bool { (0x20..<0x7F).contains(byte) }

    private static func written(_ mailbox: Mailbox) -> String {
        guard !mailbox.name.isEmpty else { return mailbox.address }
        let name = encoded(mailbox.name)
        return "\(name == mailbox.name ? "\"\(name.escaping("\\"))\"" : name) <\(mailbox.address)>"
    }

    /// Whatever is not short, plain ASCII goes in RFC 2047's words, where nothing can end the header.
    private static func encoded(_ text: String) -> String {
        if text.utf8.count <= 900, text.utf8.allSatisfy(isPrintable), !text.contains("=?") { return text }
        var words = [""]
        for scalar in text.unicodeScalars {
            if words[words.count - 1].utf8.count > 35 { words.append("") }
            words[words.count - 1].unicodeScalars.append(scalar)
        }
        return words.map { "=?UTF-8?B?\(Data($0.utf8).base64EncodedString())?=" }.joined(separator: "\r\n ")
    }
}
