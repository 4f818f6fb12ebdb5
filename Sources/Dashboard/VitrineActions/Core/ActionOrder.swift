import VitrineConfig
import VitrineSupport

/// One run that is asked for. Its values are ones that the wall had on offer, and never a client's own.
package struct ActionOrder: Equatable {
    package let action: String
    let values: VariableValues
    /// Stands for the widget and the choice that offered those values, whose viewers alone may learn of them.
    let place: String?

    package init(_ action: String, values: VariableValues = [:], place: String? = nil) {
        (self.action, self.values, self.place) = (action, values, place)
    }

    /// Such as "Host a · Service api". Nil without values.
    var summary: String? {
        let each = values.sorted { $0.key < $1.key }.map { "\($0.asTitle) \($1.text)" }
        return each.isEmpty ? nil : each.joined(separator: " · ").cut(to: 300).onOneLine
    }
}
