import VitrineSupport

/// A file of the user's that pages load: a logo, an icon or a style sheet. It is read after the configuration.
package struct ServedFile: Sendable {
    package enum Kind: Sendable { case picture, styles }

    package let kind: Kind
    package let path: String
    /// Below `assets/own/`. It follows from the path as it is written, so it is the same on every node.
    package let name: String
    private let key: String
    private let position: ConfigPosition

    package var address: String { "assets/own/\(name)" }

    /// `cause` follows the path, as in "is empty".
    package func problem(_ cause: String) -> ConfigProblem {
        ConfigProblem(position: position, message: "\(key): \(path) \(cause)")
    }

    init(_ kind: Kind, written: String, path: String, key: String, at position: ConfigPosition) {
        (self.kind, self.path, self.key, self.position) = (kind, path, key, position)
        name = String(stableHash(of: Array(written.utf8)), radix: 36) + (kind == .styles ? ".css" : "")
    }
}
