/// One look at a machine. Most of it is counters, which mean something only beside an earlier look.
struct HostSnapshot: Sendable {
    struct Processor: Sendable {
        let busyTicks: Double
        let totalTicks: Double
        let cores: Int
    }

    private let time = ContinuousClock.now
    let hostname: String?
    let isContainer: Bool
    let processor: Processor
    /// The lines of `/proc/meminfo`, in bytes.
    let memory: [String: Double]
    /// What ZFS would give back under pressure, which Linux does not count as available.
    let shrinkableCache: Double
    let load: [Double?]
    let uptime: Double?
    let mounts: [Mount]
    let interfaces: [NetworkInterface]
    let temperatures: [Temperature]
    let processes: [HostProcess]

    init(_ files: HostFiles, readsDriveTemperatures: Bool = false) throws {
        processor = try Processor(files)
        hostname = (files.isOwnRoot ? nil : files.text("/etc/hostname")) ?? files.text("/proc/sys/kernel/hostname")
        isContainer = Self.containerMarks.contains(where: files.exists)
        let amounts = files.rows("/proc/meminfo").compactMap { row in
            row.number(at: 1).map { (String(row[0].dropLast()), $0 * 1024) }
        }
        memory = Dictionary(amounts) { first, _ in first }
        shrinkableCache = ZFSCache.shrinkableBytes(in: files)
        load = (0..<3).map((files.rows("/proc/loadavg").first ?? []).number)
        uptime = files.rows("/proc/uptime").first?.number(at: 0)
        interfaces = NetworkInterface.all(in: files)
        processes = HostProcess.all(in: files)
        mounts = Mount.all(in: files)
        temperatures = Temperature.all(in: files, includingDrives: readsDriveTemperatures)
    }

    var availableMemory: Double? {
        guard let total = memory["MemTotal"], let available = memory["MemAvailable"] ?? memory["MemFree"] else {
            return nil
        }
        // A cache that is larger than all that is used lies in a larger machine's memory.
        return available + shrinkableCache <= total ? available + shrinkableCache : available
    }

    var age: Duration { time.duration(to: .now) }

    func seconds(since earlier: HostSnapshot) -> Double { earlier.time.duration(to: time) / .seconds(1) }

    /// What Docker, Podman, systemd's containers and Kubernetes leave behind.
    private static let containerMarks = [
        "/.dockerenv", "/run/.containerenv", "/run/systemd/container", "/var/run/secrets/kubernetes.io",
    ]
}

extension HostSnapshot.Processor {
    fileprivate init(_ files: HostFiles) throws {
        let rows = files.rows("/proc/stat").filter { $0.first?.hasPrefix("cpu") == true }
        // User, nice, system, idle, iowait, irq, softirq and steal. The guest columns repeat the first two.
        let ticks = (1...8).compactMap((rows.first ?? []).number)
        guard ticks.count >= 5 else {
            let advice = files.isOwnRoot ? "" : " Check that \"root\" names the host's /, with its /proc inside."
            throw SourceError("The machine's figures cannot be read from \(files.path("/proc/stat")).\(advice)")
        }
        totalTicks = ticks.reduce(0, +)
        busyTicks = totalTicks - ticks[3] - ticks[4]
        cores = max(rows.count - 1, 1)
    }
}
