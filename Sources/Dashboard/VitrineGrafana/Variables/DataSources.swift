import VitrineConfig
import VitrineJSON
import VitrineSupport

/// Tells which server a panel, a query or a variable of one dashboard asks.
final class DataSources {
    enum Choice: Equatable {
        /// `name` is what the dashboard calls it, if it gives it a name.
        case usual(name: String?)
        case named(String)
        /// A variable chooses.
        case variable(String)
    }

    let servers: Servers
    /// The kind of each variable and input that stands for a data source.
    var kinds: [String: String] = [:]
    /// The saved value of each such variable.
    var saved: [String: [String]] = [:]
    /// The first name that was taken for the usual server.
    private var firstName: String?

    init(_ servers: Servers) { self.servers = servers }

    /// What a variable offers. With fewer than two, there is nothing to choose.
    var options: [String] { ((servers.hasUsual ? [Servers.usual] : []) + servers.names).uniqued() }

    /// Nil if it names none, as a query does that follows its panel.
    func choice(in reference: Part) throws(Refusal) -> Choice? {
        let (type, name) = (reference.type.string, reference.uid.string ?? reference.string)
        reference.dismiss()
        guard name != "-- Mixed --", type != nil || name != nil else { return nil }
        let variable = name.flatMap(Scope().name)
        let builtIn = name.flatMap { $0.hasPrefix("-- ") || ["grafana", "__expr__"].contains($0) ? $0 : nil }
        if let named = servers.names.first(where: { $0 == name || $0 == variable }), saved[named] == nil {
            return .named(named)
        }
        if let kind = builtIn ?? variable.flatMap({ kinds[$0] }) ?? type, !Self.speaksPromQL(kind) {
            throw Refusal("its data source is \(Suggestion.quoted(kind)), and only Prometheus is supported")
        }
        guard let variable, saved[variable] != nil else {
            return .usual(name: variable ?? (name == "default" ? nil : name))
        }
        return options.count > 1
            ? .variable(variable) : servers.hasUsual ? .usual(name: nil) : options.first.map(Choice.named)
    }

    /// The start of a source that asks it.
    func source(for choice: Choice?) throws(Refusal) -> DraftKeys {
        var source = DraftKeys()
        switch choice ?? .usual(name: nil) {
        case .named(let name): source.base = Servers.anchor(ofSource: name)
        case .usual(let name):
            guard servers.hasUsual else {
                throw Refusal(
                    "its data source\(name.map { " " + Suggestion.quoted($0) } ?? "") is not among grafana.datasources")
            }
            source.base = Servers.usual
        case .variable(let name):
            source.base = servers.hasUsual ? Servers.usual : Servers.anchor(ofSource: options[0])
            source["servers"] = servers.names.reduce(into: DraftKeys()) { all, name in
                var server = DraftKeys()
                server.base = Servers.anchor(ofServer: name)
                all[name] = server
            }
            source["server"] = ConfigDraft.template("$\(name)")
        }
        return source
    }

    /// Two data sources that are both taken for the usual server can hardly both be it.
    func doubt(about choice: Choice?) -> String? {
        guard case .usual(let name?) = choice, name.lowercased() != Servers.usual else { return nil }
        firstName = firstName ?? name
        guard let firstName, firstName != name else { return nil }
        return
            "its data source \(Suggestion.quoted(name)) is taken to be the same server as \(Suggestion.quoted(firstName)); name it in grafana.datasources"
    }

    static func speaksPromQL(_ kind: String) -> Bool {
        kind.contains("prometheus") && !kind.contains("alertmanager")
            || kind.hasPrefix("victoriametrics-") && !kind.contains("logs")
    }
}
