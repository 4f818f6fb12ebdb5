import VitrineFlow
import VitrineSupport

/// What a viewer asks of a board, as its address has it: `?var-host=a&var-host=b&from=now-6h&to=now`.
///
/// Whatever it leaves out is the board's default. Whether it is on offer is for the board to say.
package struct BoardChoice: Hashable, Sendable {
    /// The value that stands for every option.
    package static let all = "$__all"
    private static let prefix = "var-"

    /// By variable. No list is empty.
    package var values: [String: [String]] = [:]
    package var from: String?
    package var to: String?

    package init() {}

    package init(_ route: Route) {
        for key in route.query.keys where key.hasPrefix(Self.prefix) {
            values[String(key.dropFirst(Self.prefix.count))] = route[all: key]
        }
        (from, to) = (route.query["from"], route.query["to"])
    }

    /// `query` is what follows an address's question mark.
    package init(query: String) { self.init(Route(parsing: "/?" + query) ?? "/") }

    package var isEmpty: Bool { self == BoardChoice() }

    /// Without a question mark.
    package var query: String { String(added(to: "/").description.dropFirst(2)) }

    /// Its values for people, such as "Host a, b · Job node".
    var summary: String {
        values.sorted { $0.key < $1.key }.map {
            "\($0.asTitle) \($1 == [Self.all] ? "All" : $1.joined(separator: ", "))"
        }
        .joined(separator: " · ")
    }

    /// Its range, and its values of those variables.
    package func keeping(_ names: Set<String>) -> BoardChoice {
        var choice = self
        choice.values = values.filter { names.contains($0.key) }
        return choice
    }

    package func added(to route: Route) -> Route {
        var route = route
        for (name, values) in values { route[all: Self.prefix + name] = values }
        route.query.merge(["from": from, "to": to].compactMapValues { $0 }) { $1 }
        return route
    }
}
