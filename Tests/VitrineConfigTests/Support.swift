import VitrineConfig

func decode<Value>(_ yaml: String, environment: [String: String] = [:], _ make: (ConfigKeys) -> Value) throws -> Value {
    try ConfigFile(name: "a.yaml", directory: "/etc/wall", text: yaml).decode(environment: environment, make).value
}

/// The value of `key: written`.
func read<Value>(_ written: String, as value: ConfigValue<Value>, environment: [String: String] = [:]) throws -> Value {
    try decode("key: \(written)", environment: environment) { $0.required("key", value, "A key.") }
}

/// The error lines that `body` throws, without the file's name.
func problems<Value>(_ body: () throws -> Value) -> [String] {
    do {
        _ = try body()
        return []
    } catch {
        return "\(error)".split(separator: "\n").map { String($0.trimmingPrefix("a.yaml:")) }
    }
}

/// A small configuration with one of everything.
struct Wall {
    enum Source: Equatable {
        case named(Located<String>)
        case http(url: String, token: String?, every: Duration?)
        case file(path: String, every: Duration?)

        static var inline: ConfigValue<Source> {
            .section { keys in
                let every = keys.optional("every", .duration, "How often.")
                return keys.variant([
                    ConfigVariant("http", "A web address.") {
                        .http(
                            url: $0.required("url", .url, "The address."),
                            token: $0.optional("token", .secret, "A token."), every: every)
                    },
                    ConfigVariant("file", "A file.") {
                        .file(path: $0.required("path", .path, "The file."), every: every)
                    },
                ])
            }
            .defined(as: "source")
        }
    }

    struct Widget {
        let id: Located<String>
        let source: Source?

        init(_ keys: ConfigKeys) {
            id = keys.required("id", .located(.identifier), "Its id.")
            let name = ConfigValue.located(.identifier).map(Source.named)
            source = keys.optional("source", .either(scalar: name, section: Source.inline), "Its source.")
        }
    }

    let title: String?
    let sources: [ConfigEntry<Source>]
    let widgets: [Widget]

    init(_ keys: ConfigKeys) {
        title = keys.optional("title", .text, "The title.")
        sources = keys.optional("sources", .map(of: Source.inline, keys: .identifier), "The sources.") ?? []
        widgets = keys.optional("widgets", .list(of: .section(Widget.init)), "The widgets.") ?? []
        keys.requireUnique(widgets.map(\.id), called: "widget id")
        for case .named(let name) in widgets.compactMap(\.source) {
            keys.require(name, among: sources.map(\.name), called: "source")
        }
    }
}
