import VitrineClient
import VitrineFormats
import VitrineJSON
import VitrineLoop
import VitrineSources
import VitrineSupport
import VitrineWidgets

extension Subcommand {
    static var fetch: Subcommand {
        Subcommand(
            name: "fetch", usage: "SOURCE[?CHOICE]", operands: 1...1, summary: "Prints a source's value as JSON, once.",
            options: [.config, .grafana, .prometheus]
        ) { invocation in
            let file = ConfigurationSource(invocation)
            let loaded = try file.load(file.read(), with: invocation.own)
            let (configuration, redactor) = (loaded.value, loaded.redactor)
            let operand = invocation.operands.joined()
            let wanted = String(operand.prefix { $0 != "?" })
            let choice = BoardChoice(query: String(operand.dropFirst(wanted.count + 1)))
            guard let name = configuration.wall.sourceName(for: wanted) else {
                let advice = Suggestion.advice(for: wanted, among: configuration.wall.fetchableNames, called: "sources")
                throw Failure("unknown source \(Suggestion.quoted(wanted)); \(advice)")
            }
            let loop = EventLoop()
            // The failure is this command's result, so the pool need not log it too.
            var services = SourceServices(
                invocation, client: CurlClient(invocation, loop: loop), loop: loop, log: Log { _ in })
            services.timezone = { configuration.wall.timezone }
            services.fetchesOnce = true
            let sources = SourcePool(services: services)
            sources.apply([:], redactor: redactor)
            let zone =
                configuration.wall.zone(environment: services.environment)
            let value = configuration.wall.source(named: name, for: choice, in: sources, zone: zone).flatMap {
                definition in
                sources.apply([name: definition], redactor: redactor)
                return sources.fetchOnce(name, warn: Log().warning)
            }

            do {
                Console.print(try loop.wait(for: value).prettyText)
            } catch {
                throw Failure("\(wanted): \(error)")
            }
        }
    }
}
