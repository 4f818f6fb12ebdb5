import VitrineConfig

extension Subcommand {
    static var check: Subcommand {
        Subcommand(
            name: "check", usage: "[FILE]", operands: 0...1,
            summary: "Validates a configuration, and lists every error.",
            options: [.config, .grafana, .prometheus]
        ) { invocation in
            let source = ConfigurationSource(invocation, path: invocation.operands.first)
            let file = try source.read()
            try source.load(file, with: invocation.own).printReport()
            Console.print(
                file.name == ConfigFile.starter.name
                    ? "There is no \(source.path), so the starter is used." : "\(file.name) is valid.")
        }
    }
}
