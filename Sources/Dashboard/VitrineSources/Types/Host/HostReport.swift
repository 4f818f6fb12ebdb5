import VitrineJSON

/// The value of a `host` source: what two looks at a machine add up to.
struct HostReport {
    private static let processCount = 10

    let earlier: HostSnapshot
    let latest: HostSnapshot
    /// The root comes first.
    let disks: [DiskUsage]

    var json: JSON {
        let memory = latest.memory
        return [
            "hostname": JSON(latest.hostname),
            "container": .bool(latest.isContainer),
            "cpu": processor,
            "memory": usage(total: memory["MemTotal"], free: latest.availableMemory),
            "swap": usage(total: memory["SwapTotal"], free: memory["SwapFree"]),
            "load": .object(JSONObject(zip(["one", "five", "fifteen"], latest.load.map { JSON($0, decimals: 2) }))),
            "uptime": JSON(latest.uptime, decimals: 0),
            "disk": disks.first.map { .object(JSONObject(figures(of: $0))) } ?? .null,
            "disks": .array(disks.map { .object(JSONObject([("name", .string($0.name))] + figures(of: $0))) }),
            "network": network,
            "temperatures": .array(
                latest.temperatures.map { ["name": .string($0.name), "value": JSON($0.celsius, decimals: 1)] }),
            "processes": processes,
        ]
    }

    private var processor: JSON {
        let busy = latest.processor.busyTicks - earlier.processor.busyTicks
        let total = latest.processor.totalTicks - earlier.processor.totalTicks
        return ["percent": percent(busy, of: total), "cores": .integer(latest.processor.cores)]
    }

    private var network: JSON {
        let before = Dictionary(earlier.interfaces.map { ($0.name, $0) }) { first, _ in first }
        let rates = latest.interfaces.map { now in
            let then = before[now.name] ?? now
            return NetworkInterface(
                name: now.name, received: rate(from: then.received, to: now.received),
                sent: rate(from: then.sent, to: now.sent), carriesOwnTraffic: now.carriesOwnTraffic)
        }
        // A container has no real device, and there every interface counts.
        let counted = rates.contains(where: \.carriesOwnTraffic) ? rates.filter(\.carriesOwnTraffic) : rates
        let interfaces = rates.map { rate -> JSON in
            [
                "name": .string(rate.name), "received": JSON(rate.received, decimals: 0),
                "sent": JSON(rate.sent, decimals: 0),
            ]
        }
        return [
            "received": JSON(counted.map(\.received).reduce(0, +), decimals: 0),
            "sent": JSON(counted.map(\.sent).reduce(0, +), decimals: 0),
            "interfaces": .array(interfaces),
        ]
    }

    /// The busiest, and among the idle the largest. As in `top`, 100 is one whole core.
    private var processes: JSON {
        let before = Dictionary(earlier.processes.map { ($0.id, $0) }) { first, _ in first }
        let loads = latest.processes.map { process in
            let spent = before[process.id].flatMap { $0.startTick == process.startTick ? $0.processorSeconds : nil }
            return (process: process, cores: rate(from: spent ?? 0, to: process.processorSeconds))
        }
        let top = loads.sorted { ($0.cores, $0.process.residentBytes) > ($1.cores, $1.process.residentBytes) }
        return .array(
            top.prefix(Self.processCount).map { process, cores in
                [
                    "name": .string(process.name), "pid": .integer(process.id), "cpu": JSON(cores * 100, decimals: 1),
                    "memory": JSON(process.residentBytes, decimals: 0),
                ]
            })
    }

    private func usage(total: Double?, free: Double?) -> JSON {
        guard let total, let free else { return ["percent": nil, "used": nil, "total": nil] }
        return [
            "percent": total == 0 ? 0 : percent(total - free, of: total),
            "used": JSON(total - free, decimals: 0),
            "total": JSON(total, decimals: 0),
        ]
    }

    /// As in `df`, a disk is at 100% when ordinary users can write no more.
    private func figures(of disk: DiskUsage) -> [(String, JSON)] {
        [
            ("percent", disk.used.map { percent($0, of: $0 + (disk.available ?? 0)) } ?? .null),
            ("used", JSON(disk.used, decimals: 0)),
            ("total", JSON(disk.total, decimals: 0)),
        ]
    }

    private func percent(_ part: Double, of whole: Double) -> JSON {
        whole > 0 ? JSON(min(max(part / whole, 0), 1) * 100, decimals: 1) : .null
    }

    /// Per second. A counter that went down was reset.
    private func rate(from old: Double, to new: Double) -> Double {
        max(new - old, 0) / latest.seconds(since: earlier)
    }
}
