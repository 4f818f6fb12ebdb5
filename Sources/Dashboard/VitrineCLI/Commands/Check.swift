import VitrineDashboard

extension Subcommand {
    static var check: Subcommand {
        Subcommand(
            name: "check", usage: "[FILE]", operands: 0...1,
            summary: "Validates a configuration, and lists every error.",
            options: [.config]
        ) { invocation in
            let source = ConfigurationSource(invocation, path: invocation.operands.first)
            let file = try source.read()
            _ = try source.decode(file)
            Console.print(
                file == .starter ? "There is no \(source.path), so the starter is used." : "\(file.name) is valid.")
        }
    }
}
