import VitrineAlerts
import VitrineFormats
import VitrineJSON
import VitrineSupport

extension Option {
    fileprivate static let length = Option(
        name: "for", value: "TIME", variable: nil, summary: "How long to silence them, such as 30m or 2h.")
    fileprivate static let reason = Option(name: "reason", value: "TEXT", variable: nil, summary: "Why.")
    fileprivate static let end = Option(name: "end", value: "ID", variable: nil, summary: "Ends that silence now.")
}

extension Subcommand {
    static var silence: Subcommand {
        Subcommand(
            name: "silence", usage: "[WIDGET…]", operands: 0...Int.max,
            summary: "Holds back some widgets' notifiers and takeovers, or lists the silences.",
            details: "In a WIDGET, * stands for anything; quote it, as in 'db-*'.",
            options: [.length, .reason, .end, .url, .data]
        ) { invocation in
            let (widgets, length, ended) = (invocation.operands, invocation[.length], invocation[.end])
            guard widgets.isEmpty == (length == nil), ended == nil || widgets.isEmpty else {
                throw UsageError("silence takes widgets and --for, as in `silence 'db-*' --for 2h`; or --end ID.")
            }
            let remote = try Remote(invocation)
            func ask(_ method: String, _ path: String = "", _ body: JSON? = .none) throws -> JSON {
                let reply = try remote.send(remote.request(method, "/api/silences" + path, body: body), for: invocation)
                return (try? JSON(parsing: reply.body)) ?? nil
            }

            if let ended {
                _ = try ask("DELETE", "/" + PercentCoding.encode(ended, keeping: ""))
            } else if let length {
                let author = invocation.environment["SUDO_USER"] ?? invocation.environment["USER"]
                let order: JSON = [
                    "widgets": .array(widgets.map(JSON.string)), "for": .string(length),
                    "reason": JSON(invocation[.reason]), "author": JSON(author),
                ]
                let made = try ask("POST", "", order)
                Console.print("\(made["id"]?.wholeText ?? ""): \(Silence.receipt(for: made))".onOneLine)
            } else {
                Console.print(listing(of: try ask("GET").array ?? []))
            }
        }
    }

    private static func listing(of silences: [JSON]) -> String {
        guard !silences.isEmpty else { return "Nothing is silenced." }
        let rows = silences.map { silence -> [String?] in
            let names = ["widgets", "rows"].compactMap { silence[$0]?.array?.map(\.wholeText).joined(separator: ",") }
            return [
                silence["id"]?.string, DateText.iso((silence["until"]?.int ?? 0) / 1000 * 1000),
                names.joined(separator: ": "), silence["author"]?.string, silence["reason"]?.string,
            ]
        }
        return Console.table(["ID", "UNTIL", "WIDGETS", "AUTHOR", "REASON"], rows)
    }
}
