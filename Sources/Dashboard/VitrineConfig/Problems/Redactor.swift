import VitrineJSON
import VitrineSupport

/// Scrubs a configuration's secrets from text that is bound for a log, an error message or a browser.
public struct Redactor: Sendable, Equatable {
    private static let mask = Array("***".utf8)
    /// A shorter secret is hidden only where it stands alone; inside other words it is a coincidence.
    private static let distinctiveLength = 6

    private var spellings: Set<[UInt8]> = []

    package init(secrets: [String] = []) {
        for secret in secrets { add(secret) }
    }

    /// Learns a secret, as it is and as it would look in a URL or in JSON.
    package mutating func add(_ secret: String) {
        let lines = secret.split(whereSeparator: \.isNewline).map(\.stripped)
        for form in [secret.stripped] + lines where !form.isEmpty {
            spellings.insert(Array(form.utf8))
            spellings.insert(Array(JSON.string(form).bytes.dropFirst().dropLast()))
            spellings.insert(Self.percentDecoded(Array(form.utf8)).map(\.byte))
        }
    }

    /// The text with `***` in place of each secret.
    public func redact(_ text: String) -> String {
        guard !spellings.isEmpty else { return text }
        let bytes = Array(text.utf8)
        var isHidden = [Bool](repeating: false, count: bytes.count)
        // Searching the decoded text finds a secret whichever of its characters an encoder chose to escape.
        let plain = bytes.enumerated().map { (byte: $1, offset: $0) }
        for view in [plain, Self.percentDecoded(bytes)] {
            for match in matches(in: view.map(\.byte)) {
                let end = match.upperBound < view.count ? view[match.upperBound].offset : bytes.count
                for offset in view[match.lowerBound].offset..<end { isHidden[offset] = true }
            }
        }
        let kept = bytes.indices.flatMap { !isHidden[$0] ? [bytes[$0]] : $0 > 0 && isHidden[$0 - 1] ? [] : Self.mask }
        return String(decoding: kept, as: UTF8.self)
    }

    private func matches(in bytes: [UInt8]) -> [Range<Int>] {
        func isInWord(_ index: Int) -> Bool {
            guard bytes.indices.contains(index) else { return false }
            let character = Character(Unicode.Scalar(bytes[index]))
            return character.isASCII && (character.isLetter || character.isNumber)
        }
        return spellings.flatMap { secret in
            bytes.indices
                .filter { bytes[$0] == secret.first && bytes[$0...].starts(with: secret) }
                .map { $0..<$0 + secret.count }
                .filter {
                    $0.count >= Self.distinctiveLength || !(isInWord($0.lowerBound - 1) || isInWord($0.upperBound))
                }
        }
    }

    /// Each decoded byte with the offset it came from. A plus counts as a space, as it does in a query.
    private static func percentDecoded(_ bytes: [UInt8]) -> [(byte: UInt8, offset: Int)] {
        PercentCoding.decode(bytes[...]).map { ($0.byte == UInt8(ascii: "+") ? UInt8(ascii: " ") : $0.byte, $0.offset) }
    }
}
