import FoundationEssentials
import VitrineConfig

extension Subcommand {
    static var initialise: Subcommand {
        Subcommand(
            name: "init", usage: "[URL|FILE…]", operands: 0...Int.max,
            summary: "Writes vitrine.yaml: boards for what you have, or else the starter.",
            details: """
                An http or https address, or a HOST:PORT, is checked. A CSV file gets a board that suits its columns, and a
                folder's Grafana dashboards are played. --prometheus alone gives boards for what that server has.
                """,
            options: [.config, .grafana, .prometheus]
        ) { invocation in
            let path = ConfigurationSource(invocation).path
            guard !FileManager.default.fileExists(atPath: path) else {
                throw Failure("\(path) exists already; move it away to start again.")
            }
            let text = try FirstWall(at: path, invocation).text() ?? ConfigFile.starter.text
            do {
                try Data(text.utf8).write(to: URL(filePath: path), options: .withoutOverwriting)
            } catch {
                throw Failure("cannot write \(path); check that its folder exists and that you may write there.")
            }
            let option = path == ConfigurationSource.usualPath ? "" : " --config \(path)"
            Console.print("Wrote \(path). Run `vitrine\(option)`, and edit the file while it serves.")
        }
    }
}
