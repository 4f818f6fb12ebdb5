/// What one connection shows, as plain data: the scenes, parents first, and the route that follows from them.
package struct Navigation {
    package enum Presentation: String {
        case root, push, modal, tab, slot
    }

    package struct Entry {
        package let id: String
        package let kind: String
        /// The scene beneath a push or a modal; the container of a tab or a slot.
        package let parent: String?
        package let presentation: Presentation
        package let slot: String?
        package let inputs: [String]
        package let isDismissible: Bool
    }

    package static var empty: Navigation { Navigation(route: "/", entries: []) }

    package let route: Route
    package let entries: [Entry]
}
