import VitrineJSON
import VitrineLoop
import VitrineSources
import VitrineSupport

extension Subcommand {
    static var fetch: Subcommand {
        Subcommand(
            name: "fetch", usage: "SOURCE", operands: 1...1, summary: "Prints a source's value as JSON, once.",
            options: [.config]
        ) { invocation in
            let file = ConfigurationSource(invocation)
            let (configuration, redactor) = try file.decode(file.read())
            let wanted = invocation.operands.joined()
            guard let name = configuration.wall.sourceName(for: wanted),
                let definition = configuration.wall.sources[name]
            else {
                let advice = Suggestion.advice(for: wanted, among: configuration.wall.fetchableNames, called: "sources")
                throw Failure("unknown source \(Suggestion.quoted(wanted)); \(advice)")
            }
            let loop = EventLoop()
            // The failure is this command's result, so the pool need not log it too.
            var services = SourceServices(invocation, loop: loop, log: Log { _ in })
            services.timezone = { configuration.wall.timezone }
            let sources = SourcePool(services: services)
            sources.apply([name: definition], redactor: redactor)
            var result: Result<JSON, any Error>?
            let fetching = sources.fetchOnce(name, warn: Log().warning).subscribe { result = $0 }
            loop.run { result != nil }
            fetching.dispose()
            do {
                if let value = try result?.get() { Console.print(value.prettyText) }
            } catch {
                throw Failure("\(wanted): \(error)")
            }
        }
    }
}
