import VitrineConfig
import VitrineFormats

/// What sets one running copy of a widget apart from the others, on a board that has variables or a range.
package struct WidgetCopy {
    /// The widget's own, followed by `~` and a value for each variable that it is repeated over.
    package let id: String
    /// The part of its board's choice that leads to this copy.
    package let choice: BoardChoice
    /// The variables that it uses, as they were chosen.
    let values: VariableValues
    /// The range that it follows: its own, or else its board's.
    package let range: TimeRange?
    /// Names what it is about: its widget, and the choices that its data depends on. History is kept under this, so that
    /// one host's past is never drawn as another's.
    package let subject: String
    /// Whether the default choice records that subject.
    package let isRecorded: Bool
    /// What its card says if it does not follow its board's range.
    package let rangeRemark: String?

    package init(
        id: String, choice: BoardChoice, values: VariableValues, range: TimeRange?, subject: String, isRecorded: Bool,
        rangeRemark: String?
    ) {
        (self.id, self.choice, self.values, self.range) = (id, choice, values, range)
        (self.subject, self.isRecorded, self.rangeRemark) = (subject, isRecorded, rangeRemark)
    }

    /// The id in the file, for a copy's or for that id itself.
    package static func widgetID(of id: String) -> String { String(id.prefix { $0 != "~" }) }
}
