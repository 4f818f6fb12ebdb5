import VitrineFlow
import VitrineJSON

/// Views one below the other, as those of a screen are without it.
public struct VStack<Model: ViewModel>: View {
    /// The stack.
    public let body: Views<Model>

    /// Stacks `content`.
    public init(@ViewBuilder<Model> content: () -> Views<Model>) {
        body = Views(Node(type: "vstack", children: content().nodes))
    }
}

/// Views side by side. They wrap where there is no room.
public struct HStack<Model: ViewModel>: View {
    /// The stack.
    public let body: Views<Model>

    /// Stacks `content`.
    public init(@ViewBuilder<Model> content: () -> Views<Model>) {
        body = Views(Node(type: "hstack", children: content().nodes))
    }
}

/// Takes the spare width of an ``HStack`` or a row, which moves what follows it to the far end.
public struct Spacer<Model: ViewModel>: View {
    /// The space.
    public let body = Views<Model>(Node(type: "spacer"))

    /// Makes one.
    public init() {}
}

/// Views on a card.
public struct Section<Model: ViewModel>: View {
    /// The card.
    public let body: Views<Model>

    /// Stacks `content`, below a heading if there is a `title`.
    public init(_ title: String? = nil, @ViewBuilder<Model> content: () -> Views<Model>) {
        body = Views(Node(type: "section", properties: ["text": Property(title)], children: content().nodes))
    }
}

/// Fields that are sent together, by a ``Button`` whose role is `submit` or by Enter.
///
/// That button's Input is refused while any field that is shown and enabled has a problem. By the time it is sent,
/// each of those fields has sent its value, whether or not it was touched.
public struct Form<Model: ViewModel>: View {
    /// The form.
    public let body: Views<Model>

    /// Stacks `content`.
    public init(@ViewBuilder<Model> content: () -> Views<Model>) {
        body = Views(Node(type: "form", children: content().nodes))
    }
}

/// The place of a child coordinator that was started with `coordinate(to:in:of:)`. Its scenes take Inputs of their own,
/// which hiding or disabling the slot does not stop.
public struct Slot<Model: ViewModel>: View {
    /// The slot.
    public let body: Views<Model>

    /// Shows the scenes in the slot of that name.
    public init(_ name: String) { body = Views(Node(type: "slot", options: ["name": .string(name)])) }
}
