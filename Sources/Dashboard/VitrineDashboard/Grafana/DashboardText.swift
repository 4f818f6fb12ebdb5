/// One dashboard as it was read, or why it was not.
package struct DashboardText: Sendable {
    /// Its path, or what else the log calls it.
    package let origin: String
    /// What its board is called, and before that its folder.
    let names: [String]
    package var bytes: [UInt8]?
    package var failure: String?
    /// What stands in for it if it cannot be used.
    package var lastGood: [UInt8]?
    /// Whether it only happens to lie in a folder, and so may be any JSON.
    var isIncidental = false
    /// Whether there is nothing at its path.
    var isAbsent = false
    /// Those of the paths that were asked for that lead to it, through links too.
    var roots: [String] = []

    init(origin: String, names: [String]) { (self.origin, self.names) = (origin, names) }
}
