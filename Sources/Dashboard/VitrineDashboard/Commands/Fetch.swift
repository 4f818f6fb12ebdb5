import VitrineBoards
import VitrineSupport

extension Subcommand {
    static var fetch: Subcommand {
        Subcommand(
            name: "fetch", usage: "SOURCE[?CHOICE]", operands: 1...1, summary: "Prints a source's value as JSON, once.",
            options: [.config, .grafana, .prometheus]
        ) { invocation in
            let file = ConfigurationSource(invocation)
            let loaded = try file.load(file.read(), with: invocation.own)
            let operand = invocation.operands.joined()
            let wanted = String(operand.prefix { $0 != "?" })
            let choice = BoardChoice(query: String(operand.dropFirst(wanted.count + 1)))
            guard let name = loaded.value.wall.sourceName(for: wanted) else {
                let advice = Suggestion.advice(for: wanted, among: loaded.value.wall.fetchableNames, called: "sources")
                throw Failure("unknown source \(Suggestion.quoted(wanted)); \(advice)")
            }
            let fetcher = SourceFetcher(loaded, invocation)
            do {
                let reading = try fetcher.loop.wait(for: fetcher.fetch(name, for: choice))
                reading.warning.map(Log().warning)
                Console.print((reading.value ?? .null).prettyText)
            } catch {
                throw Failure("\(wanted): \(error)")
            }
        }
    }
}
