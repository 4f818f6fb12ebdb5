/// Text in which `$name` and `$(name)` may stand for a board's variables.
package struct Template {
    enum Piece {
        case text(String)
        case reference(name: String, format: VariableValue.Format?, written: String)
    }

    var pieces: [Piece] = []
    /// A name that is not among these stays as it was written.
    var variables: VariableValues = [:]

    /// With no variable replaced.
    package var written: String {
        pieces.reduce(into: "") { whole, piece in
            switch piece {
            case .text(let text), .reference(_, _, let text): whole += text
            }
        }
    }

    /// The variables that it uses.
    package var used: VariableValues { names.reduce(into: [:]) { $0[$1] = variables[$1] } }

    /// The variable that it is, if it holds nothing else.
    package var loneVariable: VariableValue? { pieces.count == 1 ? names.first.flatMap { variables[$0] } : nil }

    /// Whatever looks like a variable, declared or not.
    var names: [String] {
        pieces.compactMap { if case .reference(let name, _, _) = $0 { name } else { nil } }
    }

    /// `spell` is given each variable and all the text before it. What it returns is never searched for variables.
    package func filled(
        _ spell: (_ name: String, VariableValue, _ before: String) throws(ConfigFault) -> String
    ) throws(ConfigFault) -> String {
        var whole = ""
        for piece in pieces {
            switch piece {
            case .text(let text): whole += text
            case .reference(let name, let format, let written):
                var value = variables[name]
                value?.format = format
                do {
                    if let value { whole += try spell(name, value, whole) } else { whole += written }
                } catch {
                    throw ConfigFault("$\(name) \(error)")
                }
            }
        }
        return whole
    }

    mutating func append(_ text: String) {
        guard case .text(var last)? = pieces.last else { return pieces.append(.text(text)) }
        pieces.removeLast()
        last += text
        pieces.append(.text(last))
    }
}
