/// A path with holes: `:name` matches one segment, and a final `*` all that remain, if any.
struct PathPattern {
    private enum Segment {
        case literal(String)
        case parameter(String)
    }

    private let segments: [Segment]
    private let takesRest: Bool

    init(_ pattern: String) {
        let parts = pattern.split(separator: "/")
        takesRest = parts.last == "*"
        segments = parts.dropLast(takesRest ? 1 : 0).map {
            $0.hasPrefix(":") ? .parameter(String($0.dropFirst())) : .literal(String($0))
        }
    }

    /// The parameters, if the path matches.
    func match(_ path: [String]) -> [String: String]? {
        guard takesRest ? path.count >= segments.count : path.count == segments.count else { return nil }
        var parameters: [String: String] = [:]
        for (segment, text) in zip(segments, path) {
            switch segment {
            case .literal(let literal): guard literal == text else { return nil }
            case .parameter(let name): parameters[name] = text
            }
        }
        return parameters
    }

    /// From the left, a literal beats a parameter, which beats `*`.
    func isMoreSpecific(than other: PathPattern) -> Bool {
        vagueness.lexicographicallyPrecedes(other.vagueness)
    }

    private var vagueness: [Int] {
        segments.map { if case .literal = $0 { 0 } else { 1 } } + (takesRest ? [2] : [])
    }
}
