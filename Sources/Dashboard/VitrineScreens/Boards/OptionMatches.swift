import VitrineBoards
import VitrineWidgets

struct OptionSearch: Decodable {
    let variable: String
    let text: String
}

/// The first of a variable's options that match what was typed. The rest stay on the server.
struct OptionMatches: Encodable {
    struct Option: Encodable {
        let value: String
        let title: String
        let isChosen: Bool
    }

    private static let most = 100

    let variable: String
    let text: String
    let options: [Option]
    /// How many further options match.
    let more: Int

    init(of variable: ChosenVariable, for typed: String) {
        (self.variable, text) = (variable.name, String(typed.unicodeScalars.prefix(200)))
        let (found, chosen) = (variable.options?.matching(text) ?? [], Set(variable.chosen))
        var shown = Array(found.prefix(Self.most))
        if text.isEmpty {
            // What is chosen can be unchosen, however far down the list it is.
            shown = variable.chosen.compactMap { variable.options?[$0] }.filter { !shown.contains($0) } + shown
        }
        more = found.count - shown.count
        if variable.offersAll, "all".hasPrefix(text.lowercased()) {
            shown.insert(VariableOption(BoardChoice.all, title: "All"), at: text.isEmpty ? 0 : shown.count)
        }
        options = shown.map { Option(value: $0.value, title: $0.title, isChosen: chosen.contains($0.value)) }
    }
}
