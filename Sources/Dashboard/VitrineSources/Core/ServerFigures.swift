/// How busy this server is.
package struct ServerFigures: Equatable, Sendable {
    package let viewers: Int
    package let sessions: Int
    package let coordinators: Int

    package init(viewers: Int = 0, sessions: Int = 0, coordinators: Int = 0) {
        self.viewers = viewers
        self.sessions = sessions
        self.coordinators = coordinators
    }
}
