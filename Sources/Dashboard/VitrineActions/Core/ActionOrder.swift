import VitrineConfig
import VitrineSupport

/// One run that is asked for. Its values are ones that the wall had on offer, and never a client's own.
package struct ActionOrder: Equatable {
    package let action: String
    let values: VariableValues
    /// Stands for the widget and the choice that offered those values, whose viewers alone may learn of them.
    let place: String?
    /// The one that gave any of them, as the viewer has named it.
    let row: String?
    /// What it is for, such as "Host a · api", in words that the widget's viewers see anyway. A field may be a secret.
    let summary: String?

    package init(
        _ action: String, values: VariableValues = [:], place: String? = nil, row: String? = nil,
        about subjects: [String] = []
    ) {
        (self.action, self.values, self.place, self.row) = (action, values, place, row)
        summary = subjects.isEmpty ? nil : subjects.joined(separator: " · ").cut(to: 300).onOneLine
    }
}
