import VitrineConfig

extension Subcommand {
    static var check: Subcommand {
        let trying = Option(
            name: "try", value: nil, variable: nil,
            summary: "Also fetches every source once, and connects to every notifier without sending anything.")
        return Subcommand(
            name: "check", usage: "[FILE]", operands: 0...1,
            summary: "Validates a configuration, and lists every error.",
            options: [trying, .config, .grafana, .prometheus]
        ) { invocation in
            let source = ConfigurationSource(invocation, path: invocation.operands.first)
            let file = try source.read()
            let loaded = try source.load(file, with: invocation.own)
            try loaded.printReport()
            Console.print(
                file.name == ConfigFile.starter.name
                    ? "There is no \(source.path), so the starter is used." : "\(file.name) is valid.")
            guard invocation.isSet(trying) else { return }

            let trials = try Trial.all(of: loaded, invocation)
            let failures = trials.count { $0.outcome == .failed }
            if let table = trials.table { Console.print("\n\(table)\n") }
            Console.print(trials.summary)
            guard failures == 0 else { throw Failure("\(failures) of \(trials.count) failed.") }
        }
    }
}
