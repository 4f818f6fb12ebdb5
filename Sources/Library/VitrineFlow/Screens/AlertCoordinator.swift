import VitrineJSON
import VitrineRx

/// Asks a question in a modal. Its result is the value of the chosen button.
///
/// ```swift
/// let question = AlertCoordinator(
///     title: "Delete this note?",
///     choices: [.init("Keep", role: .cancel, value: false), .init("Delete", role: .destructive, value: true)])
/// coordinate(to: question).filter { $0 }
/// ```
///
/// Escape and Back end it without a result.
public final class AlertCoordinator<Value>: Coordinator<Value> {
    /// How a button looks.
    public enum Role: String {
        /// An ordinary choice.
        case normal
        /// The choice that changes nothing.
        case cancel
        /// A choice that cannot be undone.
        case destructive
    }

    /// A button.
    public struct Choice {
        let title: String
        let role: Role
        let value: Value

        /// Makes a button that gives `value` as the result.
        public init(_ title: String, role: Role = .normal, value: Value) {
            self.title = title
            self.role = role
            self.value = value
        }
    }

    private let title: String
    private let message: String?
    private let choices: [Choice]

    /// Makes an alert. On the wire, a choice's id is its title.
    public init(title: String, message: String? = nil, choices: [Choice]) {
        self.title = title
        self.message = message
        self.choices = choices
    }

    /// Presents the alert.
    public override func start() -> Observable<Value> {
        let buttons = choices.map { choice -> JSON in
            ["id": .string(choice.title), "title": .string(choice.title), "role": .string(choice.role.rawValue)]
        }
        let scene = Scene(kind: "alert")
        scene.output(
            "alert", constant: ["title": .string(title), "message": JSON(message), "choices": .array(buttons)] as JSON)
        let chosen = scene.input("choose") { [choices] title in
            guard let choice = choices.first(where: { $0.title == title.string }) else {
                throw WrongValue(offered: choices.map(\.title))
            }
            return choice.value
        }
        navigator.modal(scene)
        return chosen.asObservable()
    }
}
