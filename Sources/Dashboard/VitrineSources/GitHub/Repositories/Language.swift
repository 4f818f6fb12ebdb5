import VitrineConfig

/// A programming language's name, as someone typed it or under its usual spelling. Case does not matter.
package struct Language: Hashable, Sendable {
    private static let commonNames = [
        "Swift", "Objective-C", "Java", "C", "C++", "Python", "C#", "JavaScript", "TypeScript", "Go", "Rust", "Kotlin",
        "Ruby", "PHP", "Assembly", "Clojure", "CSS", "Dart", "Elixir", "Erlang", "F#", "Haskell", "HTML", "Julia",
        "Jupyter Notebook", "Lua", "Nix", "OCaml", "Perl", "PowerShell", "R", "Scala", "Shell", "Vue", "Zig",
    ]
    private static let aliases = [
        "cpp": "C++", "csharp": "C#", "golang": "Go", "js": "JavaScript", "ts": "TypeScript", "objc": "Objective-C",
        "jupyter-notebook": "Jupyter Notebook",
    ]
    private static let longestName = 64

    package static let common = commonNames.map { Language($0) }
    package static let swift = Language("Swift")

    package let name: String

    package init(_ text: String) {
        let words = String(text.unicodeScalars.prefix(4 * Self.longestName)).split(whereSeparator: \.isWhitespace)
        let typed = String(words.joined(separator: " ").prefix(Self.longestName))
        let key = typed.lowercased()
        name = Self.commonNames.first { $0.lowercased() == key } ?? Self.aliases[key] ?? typed
    }

    package var isCommon: Bool { Self.commonNames.contains(name) }

    /// The search term, or nil for a name that no language has. Without quotes or colons, none can add a qualifier.
    var qualifier: String? {
        let isPlain = { (scalar: Unicode.Scalar) in Character(scalar).isLetter || ("0"..."9").contains(scalar) }
        let scalars = name.unicodeScalars
        guard scalars.contains(where: isPlain),
            scalars.allSatisfy({ isPlain($0) || " +#-.'*/()_".unicodeScalars.contains($0) })
        else { return nil }
        let needsQuotes = scalars.contains { " ()".unicodeScalars.contains($0) }
        return needsQuotes ? "language:\"\(name)\"" : "language:\(name)"
    }

    package static func == (left: Self, right: Self) -> Bool { left.name.lowercased() == right.name.lowercased() }

    package func hash(into hasher: inout Hasher) { hasher.combine(name.lowercased()) }
}

extension ConfigValue where Value == Language {
    package static var language: Self {
        parsed(placeholder: .swift, expecting: "a language's name, such as Swift or C++") { text in
            let language = Language(text)
            return language.qualifier == nil ? nil : language
        }
    }
}
