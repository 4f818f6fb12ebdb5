import VitrineStore

extension DataFolder {
    /// That of the Debian package's service.
    private static var service: DataFolder { DataFolder(path: "/var/lib/vitrine") }

    /// The folder that was named, or else the user's own.
    init(_ invocation: Invocation) throws {
        let environment = invocation.environment.filter { !$0.value.isEmpty }
        let state = environment["XDG_STATE_HOME"] ?? environment["HOME"].map { $0 + "/.local/state" }
        guard let path = invocation[.data] ?? state.map({ $0 + "/vitrine" }) else {
            throw Failure("there is no home folder to keep data in; name one with --data DIR.")
        }
        self.init(path: path)
    }

    /// The folder that a client means: the one that was named, or else one that a server runs on, the user's own first.
    static func inUse(_ invocation: Invocation) throws -> DataFolder {
        guard invocation[.data] == nil else { return try DataFolder(invocation) }
        let candidates = [try? DataFolder(invocation), service].compactMap { $0 }
        return try candidates.first { ServerURLFile.url(in: $0) != nil } ?? DataFolder(invocation)
    }
}
