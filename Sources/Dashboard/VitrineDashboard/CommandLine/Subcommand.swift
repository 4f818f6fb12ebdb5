/// One thing that `vitrine` does.
struct Subcommand {
    let name: String
    /// Its operands as the usage line shows them, such as `SOURCE` or `[FILE]`.
    var usage = ""
    var operands = 0...0
    let summary: String
    /// More for its own `--help`.
    var details: String?
    var options: [Option] = []
    let run: (Invocation) throws -> Void

    /// Every command takes `--offline`, so that a script can always pass it.
    var allOptions: [Option] { options + [.offline] }

    var help: String {
        let rows = allOptions.map { option in
            (option.synopsis, option.summary + (option.variable.map { " [\($0)]" } ?? ""))
        }
        let text = [summary, details].compactMap { $0 }.joined(separator: "\n\n")
        return "Usage: vitrine \(synopsis) [OPTIONS]\n\n\(text)\n\nOptions:\n\(Self.table(rows))"
    }

    private var synopsis: String { usage.isEmpty ? name : "\(name) \(usage)" }

    static func overview(of commands: [Subcommand]) -> String {
        """
        Vitrine, a live dashboard server.

        Usage: vitrine [COMMAND] [OPTIONS]

        Commands:
        \(table(commands.map { ($0.synopsis, $0.summary) }))

        Options for serving:
        \(table((commands.first?.allOptions ?? []).map { ($0.synopsis, $0.summary) }))

        `vitrine COMMAND --help` describes a command, and `vitrine --version` prints the version.
        """
    }

    static func table(_ rows: [(String, String)]) -> String {
        let width = rows.map(\.0.count).max() ?? 0
        return rows.map { "  \($0)\(String(repeating: " ", count: width - $0.count))  \($1)" }.joined(separator: "\n")
    }
}

/// A flag, and the environment variable that stands in for it.
struct Option {
    static let config = Option(
        name: "config", value: "FILE", variable: "VITRINE_CONFIG",
        summary: "The configuration; ./vitrine.yaml, or else the starter, if unset.")
    static let grafana = Option(
        name: "grafana", value: "PATH", variable: "VITRINE_GRAFANA",
        summary: "A Grafana dashboard, or a folder of them, to show. It may be repeated.")
    static let prometheus = Option(
        name: "prometheus", value: "URL", variable: "VITRINE_PROMETHEUS",
        summary: "The Prometheus server to ask.")
    static let listen = Option(
        name: "listen", value: "HOST:PORT", variable: "VITRINE_LISTEN",
        summary: "The address to listen on; 127.0.0.1:8080 if unset.")
    static let data = Option(
        name: "data", value: "DIR", variable: "VITRINE_DATA",
        summary: "The data folder; $XDG_STATE_HOME/vitrine if unset.")
    static let node = Option(
        name: "node", value: "NAME", variable: "VITRINE_NODE",
        summary: "This node's name in a cluster; the host's name if unset.")
    static let offline = Option(
        name: "offline", value: nil, variable: "VITRINE_OFFLINE", summary: "Contacts loopback addresses only.")

    let name: String
    /// What its value is called. Nil for a switch.
    let value: String?
    let variable: String?
    let summary: String

    var synopsis: String { "--\(name)" + (value.map { " \($0)" } ?? "") }
}
