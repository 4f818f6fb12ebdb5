import VitrineSupport
import VitrineWidgets

/// A variable's options, ready to be looked up and searched.
package final class VariableOptions: Sendable {
    package let items: [VariableOption]
    package let values: [String]
    private let places: [String: Int]
    private let foldedTitles: [String]

    init(_ items: [VariableOption]) {
        (self.items, values, foldedTitles) = (items, items.map(\.value), items.map { $0.title.lowercased() })
        places = Dictionary(zip(values, 0...)) { first, _ in first }
    }

    package subscript(value: String) -> VariableOption? { places[value].map { items[$0] } }

    /// Those whose titles hold every word, in any case. One that is just what was typed comes first.
    package func matching(_ text: String) -> [VariableOption] {
        let typed = text.lowercased().stripped
        let words = Set(typed.split(whereSeparator: \.isWhitespace).prefix(8).map(String.init))
        guard !words.isEmpty else { return items }
        var found = items.indices.filter { place in words.allSatisfy(foldedTitles[place].containsBytes) }
        if let exact = found.firstIndex(where: { foldedTitles[$0] == typed }) {
            found.insert(found.remove(at: exact), at: 0)
        }
        return found.map { items[$0] }
    }
}
