import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

// The steps that choose and arrange columns and rows.
extension Transform {
    static func choose(_ keys: ConfigKeys, keeping isKept: Bool) -> Step {
        let names = Set(keys.optional("columns", .list(of: .text, orOne: true), "Their names.") ?? [])
        let written = keys.optional("pattern", .pattern, "A regular expression that is found in their names.")
        if !keys.has("columns"), !keys.has("pattern") { keys.reject("give \"columns\" or \"pattern\"") }
        return { frames in
            let pattern = try written.map { try Regex($0) }
            return frames.map { frame in
                Frame(
                    fields: frame.fields.filter {
                        (names.contains($0.name) || pattern.map($0.name.contains) == true) == isKept
                    })
            }
        }
    }

    static func rename(_ keys: ConfigKeys) -> Step {
        let given =
            keys.optional("columns", .map(of: .text.takingVariables(.prose)), "The new name for each old one.") ?? []
        let names = Dictionary(given.map { ($0.name, $0.value) }) { $1 }
        let written = keys.optional("pattern", .pattern, "A regular expression that is replaced in every name.")
        let replacement = keys.optional("with", .text, "What takes its place, in which $1 is its first group.") ?? ""
        let most =
            keys.optional("every-match", .bool, "Whether each match is replaced, and not just the first.") == true
            ? Int.max : 1
        return { frames in
            let pattern = try written.map { try Regex($0) }
            return frames.map { frame in
                var frame = frame
                for (index, field) in frame.fields.enumerated() {
                    let replaced = pattern.map {
                        field.name.replacing($0, maxReplacements: most) { $0.output.filling(replacement) }
                    }
                    frame.fields[index].name = (names[field.name] ?? replaced ?? field.name).cut()
                }
                return frame.numberingRepeats
            }
        }
    }

    static func order(_ keys: ConfigKeys) -> Step {
        let names = keys.required("columns", .list(of: .text), "Those that come first, in their order.")
        let places = Dictionary(zip(names, 0...)) { first, _ in first }
        return { $0.map { Frame(fields: $0.fields.sorted { places[$0.name] ?? .max < places[$1.name] ?? .max }) } }
    }

    static func filter(_ keys: ConfigKeys) -> Step {
        let test = ConfigValue<(column: String, condition: Condition?)>.section { keys in
            (
                keys.required("column", .text, "The column to test."),
                keys.optional("is", .condition, "Such as \"> 0\"; any value if unset.")
            )
        }
        let tests = keys.required("tests", .list(of: test), "What a row has to pass.")
        let needsOne = keys.optional("any", .bool, "Whether passing one of them is enough.") ?? false
        let isReversed = keys.optional("not", .bool, "Whether the rows that pass are left out instead.") ?? false
        return { frames in
            frames.map { frame in
                let known = tests.compactMap { test in
                    frame[test.column].map { (cells: $0.cells, condition: test.condition) }
                }
                return known.isEmpty
                    ? frame
                    : frame.picking(
                        frame.rows.filter { row in
                            let passed = known.count {
                                $0.condition?.holds(for: $0.cells[row]) ?? !$0.cells[row].isBlank
                            }
                            return (needsOne ? passed > 0 : passed == known.count) != isReversed
                        })
            }
        }
    }

    static func sort(_ keys: ConfigKeys) -> Step {
        let name = keys.optional("by", .text, "The column to sort by.")
        let place = keys.optional("place", .integer(in: 0...Int.max), "Or else its place among them, from 0.")
        if keys.has("by") == keys.has("place") { keys.reject("give either \"by\" or \"place\"") }
        let isDescending = keys.optional("descending", .bool, "Whether the largest comes first.") ?? false
        return { frames in
            frames.map { frame in
                let field = name.flatMap { frame[$0] } ?? place.flatMap { frame.fields.dropFirst($0).first }
                return field.map { frame.picking(Dataset([$0.column]).order(by: $0.column, descending: isDescending)) }
                    ?? frame
            }
        }
    }

    static func limit(_ keys: ConfigKeys) -> Step {
        let count = keys.required("rows", .integer(in: 1...1_000_000), "How many.")
        return { $0.map { $0.picking(Array($0.rows.prefix(count))) } }
    }
}

extension AnyRegexOutput {
    /// With its groups in place of `$1` to `$9`.
    fileprivate func filling(_ template: String) -> String {
        let parts = template.split(separator: "$", omittingEmptySubsequences: false)
        return parts.dropFirst().reduce(String(parts[0])) { text, part in
            guard let group = part.first?.wholeNumberValue, (1..<count).contains(group) else {
                return text + "$" + part
            }
            return text + (self[group].substring ?? "") + part.dropFirst()
        }
    }
}
