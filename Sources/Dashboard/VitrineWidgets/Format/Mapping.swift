import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Other words, or a colour, for some values: `1` is "Up", in green.
struct Mapping: Equatable, Sendable {
    enum Match: Equatable {
        case numbers([ClosedRange<Double>])
        /// In lower case.
        case text(String)
        case missing
    }

    let match: Match
    var text: String?
    var color: String?

    func applies(to cell: Cell) -> Bool {
        switch match {
        case .numbers(let intervals): cell.number.map { number in intervals.contains { $0.contains(number) } } == true
        case .text(let text): !cell.isBlank && cell.json.wholeText.stripped.lowercased() == text
        case .missing: cell.isBlank
        }
    }

    var json: JSON {
        var json: JSONObject =
            switch match {
            case .numbers(let intervals): ["numbers": .array(intervals.map { .object($0.json) })]
            case .text(let text): ["is": .string(text)]
            case .missing: ["is": nil]
            }
        (json["text"], json["color"]) = (text.map(JSON.string), color.map(JSON.string))
        return .object(json)
    }
}

extension Mapping.Match {
    /// Nil for what looks like a test of numbers, and is none.
    fileprivate init?(parsing written: String) {
        let text = written.stripped
        let ends = text.split(separator: "..").compactMap { $0.stripped.plainNumber }
        if let number = text.plainNumber {
            self = .numbers([number...number])
        } else if ends.count == 2 {
            guard ends[0] <= ends[1] else { return nil }
            self = .numbers([ends[0]...ends[1]])
        } else if Condition.isMeant(by: text) {
            guard let intervals = Condition(parsing: text)?.intervals, !intervals.isEmpty else { return nil }
            self = .numbers(intervals)
        } else {
            self = text == "missing" ? .missing : .text(text.lowercased())
        }
    }
}

extension ConfigValue where Value == [Mapping] {
    static var mappings: Self {
        typealias Look = (text: String?, color: String?)
        let look = ConfigValue<Look>.either(
            scalar: ConfigValue<String>.text.map { ($0, nil) },
            section: .section { keys in
                (
                    keys.optional("text", .text, "What is shown in its place."),
                    keys.optional("color", .color, "Its color.")
                )
            })
        let value = ConfigValue<String>.text.validated(
            "expected a value, a range such as 1..5, or a test such as \"> 80\""
        ) {
            Mapping.Match(parsing: $0) != nil
        }
        return ConfigValue<[ConfigEntry<Look>]>.map(of: look, keys: value).map { entries in
            entries.compactMap { entry in
                Mapping.Match(parsing: entry.name).map {
                    Mapping(match: $0, text: entry.value.text, color: entry.value.color)
                }
            }
        }
    }
}

extension [Mapping] {
    /// The words and the colour each come from the first that has them.
    func look(of cell: Cell, or other: Cell? = nil) -> (text: String?, color: String?) {
        let applying = filter { $0.applies(to: cell) || other.map($0.applies) == true }
        return (applying.lazy.compactMap(\.text).first, applying.lazy.compactMap(\.color).first)
    }
}
