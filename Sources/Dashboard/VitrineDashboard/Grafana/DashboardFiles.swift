import Glibc
import VitrineSources

/// The dashboards at some paths. Making it blocks for as long as their file systems do.
package struct DashboardFiles: Sendable {
    private static let mostPaths = 1000

    package private(set) var texts: [DashboardText] = []
    package private(set) var snapshot = FileSnapshot()
    /// Whether any of the paths leads anywhere.
    package private(set) var isFound = false

    /// By device and inode, the place among the texts of each file that was read, so that links lead to nothing twice.
    private var known: [[UInt]: Int?] = [:]
    /// The path that is being followed, and what it has led to so far.
    private var root = (path: "", visited: Set<[UInt]>())

    package init(at paths: [String]) {
        for path in paths {
            root = (path, [])
            visit(path, isIncidental: false)
        }
    }

    private mutating func visit(_ path: String, isIncidental: Bool) {
        let status = Files.status(path)
        let isFolder = status.map { $0.st_mode & S_IFMT == S_IFDIR } == true
        let isJSON = path.lowercased().hasSuffix(".json")
        let identity = status.map { [$0.st_dev, $0.st_ino] }
        guard isFolder || isJSON || !isIncidental, identity.map({ root.visited.insert($0).inserted }) != false else {
            return
        }
        if let place = identity.flatMap({ known[$0] }) {
            return place.map { texts[$0].roots.append(root.path) } ?? visitContents(of: path)
        }
        guard snapshot.count < Self.mostPaths else {
            var rest = DashboardText(origin: path, names: ["more"])
            rest.failure = "only the first \(Self.mostPaths) files and folders are read"
            if texts.last?.failure != rest.failure { texts.append(rest) }
            return
        }
        snapshot.add(path)
        if status != nil { isFound = true }
        if let identity { known[identity] = .some(isFolder ? nil : texts.count) }
        guard !isFolder else {
            visitContents(of: path)
            if access(path, R_OK | X_OK) != 0 { read(path, isIncidental: false) }
            return
        }
        read(path, isIncidental: isIncidental, droppingFromName: isJSON ? 5 : 0)
        texts[texts.count - 1].isAbsent = status == nil
    }

    private mutating func visitContents(of folder: String) {
        for name in Files.names(in: folder).sorted() {
            visit((folder.hasSuffix("/") ? folder : folder + "/") + name, isIncidental: true)
        }
    }

    private mutating func read(_ path: String, isIncidental: Bool, droppingFromName length: Int = 0) {
        var text = DashboardText(
            origin: path, names: path.dropLast(length).split(separator: "/").suffix(2).map(String.init))
        (text.isIncidental, text.roots) = (isIncidental, [root.path])
        do {
            text.bytes = try Files.read(path).bytes
        } catch {
            text.failure = "\(error)"
        }
        texts.append(text)
    }
}
