import VitrineConfig
import VitrineRx
import VitrineSupport

extension SourceContext {
    /// Reads a user's file for each subscriber, and tells when it was last written.
    public func contents(of path: String) -> Single<(bytes: [UInt8], modified: Timestamp)> {
        waitFor(blocking: { try Files.readForViewers(path) })
    }

    /// Does work that may block, such as a call into a C library, on a thread of its own and within the timeout. A
    /// subscriber waits for the work of the last, so work that hangs costs one thread and no more.
    public func waitFor<Value: Sendable>(blocking work: @escaping @Sendable () throws -> Value) -> Single<Value> {
        waitFor(DiskLane(loop: services.loop).run(work), through: services.gates.files)
    }

    /// Emits at first, and then whenever the file or folder may have changed.
    public func occasionsToRead(_ path: String) -> Observable<Void> { services.files.occasionsToRead(path) }
}

extension Files {
    /// Viewers see its errors, and have no business with the server's folders.
    static func readForViewers(_ path: String) throws -> (bytes: [UInt8], modified: Timestamp) {
        do {
            return try read(path)
        } catch {
            if let cause = error.cause, cause.isShortage { throw cause }
            throw SourceError("The file \(path.split(separator: "/").last ?? "/") cannot be read: \(error).")
        }
    }
}

extension ConfigKeys {
    /// The `path` of a ``WebOrFileSource``.
    public func pathInPlaceOfURL(_ description: String) -> String? {
        let path = optional("path", .path.takingVariables(.fixed), description)
        if path != nil, has("url") { reject("path", "use either \"url\" or \"path\", not both") }
        return path
    }
}
