import VitrineLoop

/// How some files and folders were before they were read, so that no later change is missed.
package struct FileSnapshot: Sendable {
    private(set) var versions: [(path: String, version: FileVersion?)] = []

    package init() {}

    package var count: Int { versions.count }

    /// It blocks for as long as that file system does.
    package mutating func add(_ path: String) { versions.append((path, FileLook(at: path).version)) }
}
