import VitrineFlow
import VitrineJSON
import VitrineRx

extension View {
    /// Hides it while an Output is true. What is hidden takes no Inputs, but its values still reach the page.
    public func hidden(_ output: KeyPath<Model.Output, Driver<Bool>>) -> Views<Model> {
        marked("hidden", if: Property(output, otherwise: false, JSON.bool))
    }

    /// Hides it except while an Output is true.
    public func shown(_ output: KeyPath<Model.Output, Driver<Bool>>) -> Views<Model> {
        marked("hidden", if: Property(output, otherwise: true) { .bool(!$0) })
    }

    /// Disables every control in it while an Output is true.
    public func disabled(_ output: KeyPath<Model.Output, Driver<Bool>>) -> Views<Model> {
        marked("disabled", if: Property(output, otherwise: false, JSON.bool))
    }

    /// Disables every control in it, as in a row whose item is locked.
    public func disabled(_ isDisabled: Bool) -> Views<Model> {
        marked("disabled", if: Property(.bool(isDisabled)))
    }

    /// Disables every control in it except while an Output is true.
    public func enabled(_ output: KeyPath<Model.Output, Driver<Bool>>) -> Views<Model> {
        marked("disabled", if: Property(output, otherwise: true) { .bool(!$0) })
    }

    /// Names a control, a list or a table for screen readers, such as "Remove Ada" for a row's "Remove".
    public func accessibilityLabel(_ label: String) -> Views<Model> {
        body.changing { $0.properties["spoken"] = Property(label) }
    }

    private func marked(_ name: String, if condition: Property) -> Views<Model> {
        body.changing { $0.properties[name] = $0.properties[name]?.or(condition) ?? condition }
    }
}
