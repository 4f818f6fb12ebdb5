/// Something that a request or a session may or may not do.
package enum Permission: Equatable, Sendable {
    /// Seeing the boards that its ``Clearance`` covers, with all their data.
    case view
    /// Changing or forgetting an id's data.
    case push(id: String)
    case reloadPages
    /// Asking for an action, each of which says who may run it.
    case act
    case administer
}
