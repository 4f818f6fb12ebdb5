/// How busy this server is.
public struct ServerFigures: Equatable, Sendable {
    /// How many pages and other clients are looking.
    public let viewers: Int
    /// How many sessions it holds, with those that may still resume.
    public let sessions: Int
    /// How many coordinators run in them.
    public let coordinators: Int

    package init(viewers: Int = 0, sessions: Int = 0, coordinators: Int = 0) {
        self.viewers = viewers
        self.sessions = sessions
        self.coordinators = coordinators
    }
}
