/// The bytes that have passed through one interface.
struct NetworkInterface: Sendable {
    let name: String
    let received: Double
    let sent: Double
    /// False for a bridge or a tunnel, whose traffic passes through a real device as well, and for a virtual
    /// function whose master is a device, which counts its traffic too. A bond is no device, so its members count.
    let carriesOwnTraffic: Bool

    /// All but loopback, the ends of containers' cables, and those that were never used.
    static func all(in files: HostFiles) -> [NetworkInterface] {
        files.rows(ofNamespaced: "net/dev").compactMap { row in
            // A long counter may touch the colon after the name.
            let words = row.flatMap { $0.split(separator: ":") }
            guard let name = words.first, name != "lo", !name.hasPrefix("veth"),
                let received = words.number(at: 1), let sent = words.number(at: 9), received + sent > 0
            else { return nil }
            let folder = "/sys/class/net/\(name)"
            let isOwn = files.exists("\(folder)/device") && !files.exists("\(folder)/master/device")
            return NetworkInterface(name: String(name), received: received, sent: sent, carriesOwnTraffic: isOwn)
        }
    }
}
