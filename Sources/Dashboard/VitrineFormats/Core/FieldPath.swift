import VitrineConfig
import VitrineJSON
import VitrineSupport

/// The way to one part of a value: `cpu.percent`, `items.0.name`, `items.-1` for the last item, or `.` for the whole.
///
/// Keys that contain dots need no escaping: `disks./dev/sda.1.used` finds whichever keys are there.
public struct FieldPath: Sendable, Hashable, CustomStringConvertible, ExpressibleByStringLiteral {
    /// Trying every way to group the steps takes quadratic time, so a path with more is taken as a single key.
    private static let mostSteps = 32

    /// As it was written.
    public let description: String
    private let steps: [Substring]

    /// Reads a path such as `disks.0.free`.
    public init(_ text: String) {
        description = text
        let parts = text.isEmpty || text == "." ? [] : text.split(separator: ".", omittingEmptySubsequences: false)
        steps = parts.count <= Self.mostSteps ? parts : [text[...]]
    }

    /// The same, from a literal.
    public init(stringLiteral text: String) { self.init(text) }

    /// The part of `root` at this path, if there is one.
    public func find(in root: JSON) -> JSON? {
        // Most paths are a column's name, and are followed once for each cell.
        if steps.count == 1, case .object(let members) = root { return members[description] }
        let end = follow(from: root)
        return end.remaining.isEmpty ? end.value : .none
    }

    /// The part of `root` at this path, or an error that says what is there instead.
    public func value(in root: JSON) throws(FormatError) -> JSON {
        let (value, remaining) = follow(from: root)
        guard let step = remaining.first.map(String.init) else { return value }
        let reached = steps.dropLast(remaining.count).joined(separator: ".")
        let place = reached.isEmpty ? "the data" : Suggestion.quoted(reached)
        throw FormatError(
            "no field \(Suggestion.quoted(description)): \(place) \(Self.contents(of: value, lacking: step))")
    }

    /// A dot in front, as jq writes it, is passed over unless a key starts with one.
    private func follow(from root: JSON) -> (value: JSON, remaining: ArraySlice<Substring>) {
        let end = follow(steps[...], from: root)
        return end.remaining.count == steps.count && steps.first == "" ? follow(steps.dropFirst(), from: root) : end
    }

    /// Goes as far as it can. Where keys with dots allow several ways, the one that gets furthest wins.
    private func follow(_ steps: ArraySlice<Substring>, from value: JSON) -> (
        value: JSON, remaining: ArraySlice<Substring>
    ) {
        var best = (value: value, remaining: steps)
        if let items = value.array, let index = steps.first.flatMap({ Int($0) }),
            let item = value[index < 0 ? items.count + index : index]
        {
            return follow(steps.dropFirst(), from: item)
        }
        for last in steps.indices where value.object != nil && !best.remaining.isEmpty {
            guard let member = value[steps[...last].joined(separator: ".")] else { continue }
            let end = follow(steps[(last + 1)...], from: member)
            if end.remaining.count < best.remaining.count { best = end }
        }
        return best
    }

    private static func contents(of value: JSON, lacking step: String) -> String {
        switch value {
        case .object(let members) where !members.isEmpty:
            let guess = Suggestion.nearest(to: step, among: members.keys).map {
                "; did you mean \(Suggestion.quoted($0))?"
            }
            return "has the keys \(Suggestion.list(members.keys))\(guess ?? "")"
        case .array(let items) where !items.isEmpty:
            let example = items[0][step] == nil ? "" : ", as in \(Suggestion.quoted("0.\(step)"))"
            return "is a list; pick an item from 0 to \(items.count - 1)\(example)"
        case .object, .array: return "is empty"
        default: return "is \(value.kindName), which has no fields"
        }
    }
}

extension ConfigValue where Value == FieldPath {
    /// A path to a field of a source's value.
    public static var fieldPath: Self {
        ConfigValue<String>.text
            .validated("expected a path such as cpu.percent or items.0.name") { !$0.isEmpty && $0.utf8.count <= 1024 }
            .map { FieldPath($0) }
    }
}
