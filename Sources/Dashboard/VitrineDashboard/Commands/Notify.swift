import VitrineAlerts
import VitrineClient
import VitrineConfig
import VitrineLoop
import VitrineRx
import VitrineSupport

extension Subcommand {
    static var notify: Subcommand {
        Subcommand(
            name: "notify", usage: "NAME", operands: 1...1, summary: "Sends a test through a notifier, once.",
            options: [.config]
        ) { invocation in
            let (file, name) = (ConfigurationSource(invocation), invocation.operands.joined())
            let loaded = try file.load(file.read(), with: invocation.own)
            let notifiers = loaded.value.alerts.notifiers
            guard let notifier = notifiers.first(where: { $0.name == name })?.value else {
                let advice = Suggestion.advice(for: name, among: notifiers.map(\.name), called: "notifiers")
                throw Failure("unknown notifier \(Suggestion.quoted(name)); \(advice)")
            }

            let loop = EventLoop()
            let context = NotifierContext(invocation, client: CurlClient(invocation, loop: loop), loop: loop)
            let origin = loaded.value.origin(
                listeningOn: loaded.value.server.listen ?? .usual, environment: invocation.environment)
            let test = Notice(testing: origin, at: loop.clock.now())
            do {
                try loop.wait(for: notifier.send(test, in: context, redactor: loaded.redactor))
            } catch {
                throw Failure("\(name): \(error)")
            }
            Console.print("\(name) has taken the test, as delivery \(test.id).")
        }
    }
}
