import Glibc
import VitrineRx

/// How full one file system is, in bytes. The figures are nil if it did not answer.
struct DiskUsage: Sendable {
    let name: String
    var used: Double?
    /// What ordinary users may still write, which leaves out the share kept for root.
    var available: Double?
    var total: Double?
}

/// Measures each mount in a lane of its own, so that a dead one delays the others by a moment at most.
final class DiskGauge {
    private static let patience = RxTimeInterval.milliseconds(500)

    private let files: HostFiles
    private let context: SourceContext
    private var lanes: [Mount: DiskLane] = [:]

    init(files: HostFiles, context: SourceContext) {
        self.files = files
        self.context = context
    }

    func measure(_ mounts: [Mount]) -> Single<[DiskUsage]> {
        lanes = lanes.filter { mounts.contains($0.key) }
        return Single.zip(mounts.map(measure)).map { $0.compactMap { $0 } }
    }

    private func measure(_ mount: Mount) -> Single<DiskUsage?> {
        let lane = lanes[mount] ?? DiskLane(loop: context.loop)
        lanes[mount] = lane
        return lane.run { [files] in Self.usage(of: mount, in: files) }
            .timeout(Self.patience, scheduler: context.scheduler)
            .catchAndReturn(DiskUsage(name: mount.point))
    }

    /// Nil for a single file that was mounted, as containers have for `/etc/hosts`.
    private static func usage(of mount: Mount, in files: HostFiles) -> DiskUsage? {
        let path = files.path(mount.point)
        if let status = Files.status(path), status.st_mode & S_IFMT != S_IFDIR { return nil }
        var figures = statvfs()
        guard statvfs(path, &figures) == 0 else { return DiskUsage(name: mount.point) }
        let block = Double(figures.f_frsize)
        return DiskUsage(
            name: mount.point, used: (Double(figures.f_blocks) - Double(figures.f_bfree)) * block,
            available: Double(figures.f_bavail) * block, total: Double(figures.f_blocks) * block)
    }
}
