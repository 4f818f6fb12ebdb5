import Glibc
import VitrineJSON
import VitrineSupport

extension Subcommand {
    static var push: Subcommand {
        Subcommand(
            name: "push", usage: "ID [VALUE]", operands: 1...2,
            summary: "Pushes a number, text or a JSON object; without VALUE, JSON from standard input.",
            options: [.url, .data]
        ) { invocation in
            let id = try widgetID(invocation.operands[0])
            let operand = invocation.operands.dropFirst().first ?? "-"
            let value = try operand == "-" ? valueFromStandardInput() : value(written: operand)
            let remote = try Remote(invocation)
            try remote.send(remote.request("POST", "/widgets/\(id)", body: body(for: value)), for: invocation)
        }
    }

    static func widgetID(_ word: String) throws -> String {
        guard word.isIdentifier else {
            throw UsageError("\(Suggestion.quoted(word)) cannot be an id; use up to 64 letters, digits and _ . -")
        }
        return word
    }

    /// Smashing's jobs put the same thing under `current` or `text`, which would go on hiding a new `value`.
    private static func body(for value: JSON) -> JSON {
        value.string != nil || value.double != nil ? ["value": value, "current": nil, "text": nil] : value
    }

    /// What is not JSON is text, unless it was plainly meant to be an object.
    private static func value(written text: String) throws -> JSON {
        do {
            let value = try JSON(parsing: text)
            return value.isNull || value.bool != nil ? .string(text) : value
        } catch {
            guard text.stripped.hasPrefix("{") else { return .string(text) }
            throw Failure("the value is \(error)")
        }
    }

    private static func valueFromStandardInput() throws -> JSON {
        guard isatty(STDIN_FILENO) == 0 else { throw UsageError("push needs a VALUE, or JSON on standard input.") }
        // Room for generous indentation around the most that the server takes.
        let limit = 16 << 20
        var bytes: [UInt8] = []
        var buffer = [UInt8](repeating: 0, count: 64 << 10)
        while case let count = read(STDIN_FILENO, &buffer, buffer.count), count > 0 {
            bytes += buffer[..<count]
            guard bytes.count <= limit else { throw Failure("standard input is too long; a push holds at most 1 MiB.") }
        }
        do {
            return try JSON(parsing: bytes)
        } catch {
            throw Failure("standard input is \(error)")
        }
    }
}
