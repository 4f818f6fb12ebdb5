import VitrineConfig
import VitrineJSON
import VitrineRx

/// `type: host`
struct HostSource: PolledJSONSource {
    static let defaultInterval = Duration.seconds(2)
    /// Rates need two looks. With no recent one to go by, they are taken this far apart.
    private static let firstSpan = RxTimeInterval.milliseconds(200)

    private let files: HostFiles
    private let readsDriveTemperatures: Bool

    let traits = SourceTraits {
        $0.units = [
            "percent": "percent", "cpu": "percent", "used": "bytes", "total": "bytes", "memory": "bytes",
            "received": "bytes/s", "sent": "bytes/s", "uptime": "seconds",
        ]
        $0.namedFigures = [
            "cpu": "cpu.percent", "memory": "memory.percent", "mem": "memory.percent", "ram": "memory.percent",
            "swap": "swap.percent", "disk": "disk.percent", "load": "load.one", "uptime": "uptime",
        ]
        $0.usualFigure = ("cpu.percent", "CPU")
        // Beside these two only, since a board that said it on every card would say little else.
        $0.caveat = .init(flag: "container", fields: ["cpu.percent", "disk.percent"], text: "Seen from a container")
    }

    init(_ keys: ConfigKeys) {
        let root = keys.optional("root", .path, "Where the host's / is mounted, when the server runs in a container.")
        files = HostFiles(root: root ?? "/")
        readsDriveTemperatures =
            keys.optional(
                "drive-temperatures", .bool, "Whether to read SATA drives' sensors too, which may keep them awake.")
            ?? false
    }

    func json(in context: SourceContext) -> Single<JSON> {
        let lane = DiskLane(loop: context.loop)
        let disks = DiskGauge(files: files, context: context)
        let snapshot = lane.run { [self] in try HostSnapshot(files, readsDriveTemperatures: readsDriveTemperatures) }
        let look = context.waitFor(snapshot, through: context.services.gates.files)
        var last: HostSnapshot?

        return .deferred {
            // After a pause, a rate since the last look would be the average of the pause.
            let recent = last.flatMap { $0.age < (context.cadence.interval ?? .zero) * 2 ? $0 : nil }
            let earlier = recent.map(Single.just) ?? look.delay(Self.firstSpan, scheduler: context.scheduler)
            return earlier.flatMap { earlier in
                look.flatMap { latest in
                    last = latest
                    return disks.measure(latest.mounts).flatMap { usage in
                        context.offload { HostReport(earlier: earlier, latest: latest, disks: usage).json }
                    }
                }
            }
        }
    }
}
