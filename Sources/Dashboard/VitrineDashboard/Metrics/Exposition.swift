import VitrineJSON

/// Writes Prometheus's text format. Every name gets the prefix `vitrine_`.
struct Exposition {
    enum Kind: String {
        case counter, gauge
    }

    static let contentType = "text/plain; version=0.0.4; charset=utf-8"

    private(set) var text = ""

    mutating func add(_ kind: Kind, _ name: String, _ help: String, _ value: Int) {
        add(kind, name, help, Double(value))
    }

    mutating func add(_ kind: Kind, _ name: String, _ help: String, _ value: Double) {
        describe(kind, name, help)
        text += "vitrine_\(name) \(JSON.number(value))\n"
    }

    /// One sample for each value of a label.
    mutating func add(_ kind: Kind, _ name: String, _ help: String, by label: String, _ samples: [(String, Double)]) {
        guard !samples.isEmpty else { return }
        describe(kind, name, help)
        for (key, value) in samples {
            text += "vitrine_\(name){\(label)=\"\(Self.escaped(key))\"} \(JSON.number(value))\n"
        }
    }

    private mutating func describe(_ kind: Kind, _ name: String, _ help: String) {
        text += "# HELP vitrine_\(name) \(help)\n# TYPE vitrine_\(name) \(kind.rawValue)\n"
    }

    private static func escaped(_ label: String) -> String {
        label.unicodeScalars.map { ["\\": #"\\"#, "\"": #"\""#, "\n": #"\n"#][$0] ?? String($0) }.joined()
    }
}
