import Glibc
import Testing
import VitrineJSON

@testable import VitrineSources

struct HostSourceTests {
    let real: RealSources

    init() throws { real = try RealSources() }

    /// Writes a machine whose counters have advanced by `tick` steps, and looks at it.
    private func look(tick: Int) throws -> HostSnapshot {
        let process = { (ticks: Int, pages: Int) in "S 1 1 1 0 0 0 0 0 0 0 \(ticks) 0 0 0 20 0 1 0 5 0 \(pages)" }
        let files = [
            "etc/hostname": "attic\n",
            "proc/stat":
                "cpu  \(20 * tick) 0 \(5 * tick) \(70 * tick) \(5 * tick) 0 0 0 \(9 * tick) 0\ncpu0 0\ncpu1 0\n",
            "proc/meminfo":
                "MemTotal:  1000 kB\nMemFree: 100 kB\nMemAvailable: 600 kB\nSwapTotal: 0 kB\nSwapFree: 0 kB",
            "proc/loadavg": "0.50 1.25 2.00 1/99 7\n",
            "proc/uptime": "3600.42 7000.00\n",
            "proc/1/stat": "1 (init) " + process(7, 900),
            "proc/22/stat": "22 (a) b (c) " + process(50 * tick, 2),
            "proc/1/net/dev": """
             face |bytes packets
              eth0:\(1000 * tick) 0 0 0 0 0 0 0 \(900 - tick) 0
               br0: \(1000 * tick) 0 0 0 0 0 0 0 0 0
                lo: \(5000 * tick) 0 0 0 0 0 0 0 0 0
            """,
            "proc/1/mounts": #"""
            /dev/sda1 / ext4 rw 0 0
            /dev/sda1 /bound ext4 rw 0 0
            /dev/sdb1 /my\040films xfs rw 0 0
            /dev/sdc1 /etc/hostname ext4 rw 0 0
            /dev/loop0 /snap/a squashfs ro 0 0
            tmpfs /run tmpfs rw 0 0
            nas:/share /gone nfs4 rw 0 0
            """#,
            "my films/a": "",
            "sys/class/net/eth0/device": "",
            "sys/class/hwmon/hwmon0/name": "coretemp\n",
            "sys/class/hwmon/hwmon0/temp1_label": "Core 0\n",
            "sys/class/hwmon/hwmon0/temp1_input": "48500\n",
        ]
        for (name, text) in files { try real.write(text, to: name) }
        return try HostSnapshot(HostFiles(root: real.folder))
    }

    @Test func ratesComeFromTheChangeBetweenTwoLooks() throws {
        let (earlier, latest) = (try look(tick: 1), try look(tick: 3))
        let value = HostReport(earlier: earlier, latest: latest, disks: []).json
        let seconds = latest.seconds(since: earlier)
        #expect(value["cpu"] == ["percent": 25, "cores": 2])
        #expect(value["network"]?["received"]?.double == (2000 / seconds).rounded())
        #expect(value["network"]?["sent"] == 0)
        #expect(value["network"]?["interfaces"]?.array?.map { $0["name"] } == ["eth0", "br0"])
        let busiest: JSON = [
            "name": "a) b (c", "pid": 22, "cpu": JSON(100 / seconds, decimals: 1),
            "memory": .integer(2 * Int(getpagesize())),
        ]
        #expect(value["processes"]?[0] == busiest)
    }

    @Test func aHostRootIsReadInPlaceOfTheContainer() throws {
        _ = try look(tick: 1)
        let value = try real.fetch("type: host, root: .")
        #expect([value["hostname"], value["container"], value["uptime"]] == ["attic", false, 3600])
        #expect(value["memory"] == ["percent": 40, "used": 409_600, "total": 1_024_000])
        #expect(value["swap"] == ["percent": 0, "used": 0, "total": 0])
        #expect(value["load"] == ["one": 0.5, "five": 1.25, "fifteen": 2])
        #expect(value["temperatures"] == [["name": "coretemp Core 0", "value": 48.5]])
        #expect(value["disks"]?.array?.map { $0["name"] } == ["/", "/gone", "/my films"])
        #expect(value["disks"]?[1] == ["name": "/gone", "percent": nil, "used": nil, "total": nil])
    }

    @Test(arguments: [
        (20, "", 28.1), (0, "", 87.5), (40, "", 87.5), (20, "lxcfs /proc/meminfo fuse.lxcfs rw 0 0", 87.5),
    ])
    func whatZFSWouldGiveBackIsAvailable(gibibytes: Int, mounts: String, percent: Double) throws {
        _ = try look(tick: 1)
        try real.write("MemTotal: \(32 << 20) kB\nMemAvailable: \(4 << 20) kB", to: "proc/meminfo")
        try real.write(mounts, to: "proc/1/mounts")
        try real.write(
            "name    type data\nc_min    4    \(1 << 30)\nsize    4    \(gibibytes << 30)\nhdr_size    4    9",
            to: "proc/spl/kstat/zfs/arcstats")
        #expect(try real.fetch("type: host, root: .")["memory"]?["percent"]?.double == percent)
    }

    @Test func snapshotsAndLayersAreNoDisks() throws {
        let id = String(repeating: "0f", count: 32)
        let mounts = """
            tank/home /home zfs rw 0 0
            tank/home@monday /home/.zfs/snapshot/monday zfs ro 0 0
            tank/home@tuesday /mnt/restore zfs ro 0 0
            tank/docker /var/lib/docker zfs rw 0 0
            tank/docker/\(id) /var/lib/docker/zfs/graph/\(id) zfs rw 0 0
            tank/docker/\(id)-init /srv/elsewhere zfs rw 0 0
            tank/containerd/7 /run/containerd/io.containerd.runtime.v2.task/moby/\(id)/rootfs zfs rw 0 0
            /dev/mapper/docker-8:1-2-\(id) /data/devicemapper/mnt/\(id) xfs rw 0 0
            /dev/sdb1 /var/lib/docker/volumes/db ext4 rw 0 0
            me@nas:/ /nas fuse.sshfs rw 0 0
            """
        try real.write(mounts, to: "proc/1/mounts")
        let points = Mount.all(in: HostFiles(root: real.folder)).map(\.point)
        #expect(points == ["/", "/home", "/nas", "/var/lib/docker", "/var/lib/docker/volumes/db"])
    }

    @Test func namesakesAreToldApartAndDrivesAreReadOnlyWhenAskedFor() throws {
        _ = try look(tick: 1)
        try real.shell(
            """
            cd sys/class/hwmon
            sensor() { mkdir $1; echo $2 > $1/name; echo 30000 > $1/temp1_input; }
            for n in 1 2 3; do sensor hwmon$n nvme; ln -s ../../nvme$((3 - n)) hwmon$n/device; done
            rm hwmon3/device
            sensor hwmon4 drivetemp; sensor hwmon5 drivetemp; mkdir -p hwmon4/device/block/sda hwmon5/device/block/sdb
            echo > hwmon5/temp1_input
            """)
        func names(_ keys: String) throws -> [String]? {
            try real.fetch("type: host, root: .\(keys)")["temperatures"]?.array?.compactMap { $0["name"]?.string }
        }
        let usual = ["coretemp Core 0", "nvme (nvme2)", "nvme (nvme1)", "nvme (hwmon3)"]
        #expect(try names("") == usual)
        #expect(try names(", drive-temperatures: true") == usual + ["drivetemp (sda)"])
    }

    @Test(arguments: [("eth0", 1000.0), ("bond0", 2000)])
    func anEnslavedDeviceCountsUnlessItsMasterDoes(master: String, bytes: Double) throws {
        _ = try look(tick: 1)
        try real.shell("cd sys/class/net; mkdir -p bond0 enP1s1/device; ln -s ../\(master) enP1s1/master")
        let looks = try [1, 1001].map { count in
            let lines = ["eth0", "enP1s1", "bond0"].map { "\($0): \(count) 0 0 0 0 0 0 0 0 0" }
            try real.write(lines.joined(separator: "\n"), to: "proc/1/net/dev")
            return try HostSnapshot(HostFiles(root: real.folder))
        }
        let network = HostReport(earlier: looks[0], latest: looks[1], disks: []).json["network"]
        #expect(network?["received"]?.double == (bytes / looks[1].seconds(since: looks[0])).rounded())
        #expect(network?["interfaces"]?.array?.count == 3)
    }

    @Test func aContainerIsReported() throws {
        try real.write("", to: ".dockerenv")
        #expect(try look(tick: 1).isContainer)
    }

    @Test func aWrongRootSaysWhatIsMissing() throws {
        #expect(try real.failure("type: host, root: .").contains("with its /proc inside"))
    }

    @Test func thisMachineGivesRealFigures() throws {
        let value = try real.fetch("type: host")
        #expect((0...100).contains(try #require(value["cpu"]?["percent"]?.double)))
        #expect(try #require(value["disk"]?["total"]?.int) > 0)
        #expect(value["processes"]?.array?.isEmpty == false)
    }

    @Test func callsThatHangHoldOneThreadEachAndLeaveThePoolFree() throws {
        try real.shell("mkfifo hang")
        let path = real.folder + "/hang"
        let lanes = (0..<8).map { _ in DiskLane(loop: real.loop) }
        var finished: [String] = []
        for lane in lanes {
            _ = lane.run { close(open(path, O_RDONLY)) }.subscribe(onSuccess: { _ in finished.append("hung") })
        }
        _ = lanes[0].run {}.subscribe(onSuccess: { finished.append("next") })
        real.loop.offload(work: {}, then: { finished.append("pool") })
        try real.loop.wait { !finished.isEmpty }
        #expect(finished == ["pool"])
        let writer = open(path, O_RDWR)
        defer { close(writer) }
        try real.loop.wait { finished.count == 10 }
    }
}
