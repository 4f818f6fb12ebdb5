/// A file system that holds people's files.
struct Mount: Hashable, Sendable {
    private static let root = Mount(point: "/")
    /// Storage that is not named after a device.
    private static let otherTypes: Set<Substring> = [
        "zfs", "nfs", "nfs4", "cifs", "smb3", "ceph", "virtiofs", "9p", "fuse.sshfs", "fuse.mergerfs", "fuse.glusterfs",
    ]
    /// Images, which are always full.
    private static let imageTypes: Set<Substring> = ["squashfs", "iso9660", "udf", "erofs"]
    /// Where container engines mount layers, under whichever folder holds their data. Volumes lie elsewhere.
    private static let layerFolders = [
        "/zfs/graph/", "/devicemapper/mnt/", "/btrfs/subvolumes/", "/overlay2/", "/storage/overlay/", "/docker/rootfs/",
        "/docker/containers/", "/io.containerd.runtime.", "/io.containerd.snapshotter.",
    ]

    let point: String

    /// The root, and then each other file system once, at the shortest of its mount points.
    static func all(in files: HostFiles) -> [Mount] {
        let rows = files.rows(ofNamespaced: "mounts").filter { $0.count >= 3 }
        var seenDevices = Set(rows.filter { $0[1] == "/" }.map { $0[0] })
        var mounts: Set<Mount> = []
        for row in rows.sorted(by: { $0[1].utf8.count < $1[1].utf8.count }) {
            let (device, point, type) = (row[0], row[1], row[2])
            let isStorage = device.hasPrefix("/dev/") ? !imageTypes.contains(type) : otherTypes.contains(type)
            guard isStorage, !isSnapshotOrLayer(device, at: point, type: type) else { continue }
            if seenDevices.insert(device).inserted { mounts.insert(Mount(point: unescaped(point))) }
        }
        return [root] + mounts.sorted { $0.point < $1.point }
    }

    private static func isSnapshotOrLayer(_ device: Substring, at point: Substring, type: Substring) -> Bool {
        if point.contains("/.zfs/snapshot/") || layerFolders.contains(where: { point.contains($0) }) { return true }
        guard type == "zfs" else { return false }
        // Docker names a layer's dataset after its id.
        let name = device.split(separator: "/").last?.prefix { $0 != "-" } ?? ""
        return device.contains("@")
            || (name.count == 64 && name.allSatisfy(\.isHexDigit) && !point.contains("/volumes/"))
    }

    private static func unescaped(_ point: Substring) -> String {
        let escapes: KeyValuePairs = [#"\040"#: " ", #"\011"#: "\t", #"\012"#: "\n", #"\134"#: #"\"#]
        return escapes.reduce(String(point)) { $0.replacing($1.key, with: $1.value) }
    }
}
