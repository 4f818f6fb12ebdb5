import Glibc
import VitrineConfig
import VitrineGrafana

extension Subcommand {
    static var importDashboards: Subcommand {
        Subcommand(
            name: "import", usage: "FILE…", operands: 1...Int.max,
            summary: "Prints Grafana dashboards as a configuration.",
            details: "A folder stands for the dashboards in it. What is not carried over is listed on standard error.",
            options: [.prometheus]
        ) { invocation in
            let url = invocation[.prometheus] ?? "http://localhost:9090"
            var file = ConfigFile.commandLine
            file.additions = [ConfigAdditions(dashboards: invocation.operands, prometheus: url)].compactMap(\.self)
            let loaded = try ConfigurationSource(invocation).load(file, with: invocation.own)
            let hasBoards = loaded.imports.contains { $0.shown != nil }
            if hasBoards {
                let anchor = (Servers.usual, Servers.sourceKeys.adding(["url": url]))
                Console.print(
                    String(
                        ConfigAdditions(["boards": loaded.imports.map(\.board.keys)], anchors: [anchor]).yaml.dropLast()
                    ))
            }
            try loaded.printReport()
            guard hasBoards else {
                throw Failure("there is no dashboard in \(invocation.operands.joined(separator: ", ")).")
            }
        }
    }
}

extension LoadedConfiguration {
    /// Says what its dashboards have lost, and throws if any could not be read.
    func printReport() throws {
        for line in imports.flatMap(\.report) + warnings + (value.grafana == nil ? [] : [imports.summary + "."]) {
            Console.print(line, to: STDERR_FILENO)
        }
        let failed = imports.filter { $0.failure != nil }
        guard let first = failed.first?.report.first else { return }
        throw Failure("\(failed.count) of the dashboards cannot be used, as \(first)")
    }
}
