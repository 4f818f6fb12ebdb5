import VitrineConfig
import VitrineJSON
import VitrineSupport

/// A small picture that needs no other host. A page is sent only those that it shows.
package enum Icon: Sendable {
    /// An SVG path, to be stroked in a square of 24.
    case drawn(String)
    /// An emoji, or a letter or two.
    case written(String)
    /// The address of a picture of the user's.
    case file(String)

    package init?(named name: String) {
        guard let path = Self.drawings.first(where: { $0.key == name })?.value else { return nil }
        self = .drawn(path)
    }

    package var json: JSON {
        switch self {
        case .drawn(let path): ["path": .string(path)]
        case .written(let text): ["text": .string(text)]
        case .file(let address): ["file": .string(address)]
        }
    }
}

extension ConfigValue where Value == Icon {
    package static var icon: Self {
        ConfigValue<String>.text.map(placeholder: .written("")) { name in
            if let icon = Icon(named: name.lowercased()) { return icon }
            guard (1...2).contains(name.count) else {
                let advice = Suggestion.advice(for: name, among: Icon.drawings.map(\.key), called: "icons")
                throw ConfigFault("an icon is a name, an emoji, two letters or a picture's file; \(advice)")
            }
            return .written(name)
        }
        .orPicture(where: { $0.count > 2 && $0.contains(where: "./".contains) }) { .file($0.address) }
    }
}
