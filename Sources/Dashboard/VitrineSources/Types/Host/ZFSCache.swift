/// ZFS's cache (the ARC), which Linux takes for used memory.
enum ZFSCache {
    /// All but the least size, below which it never shrinks.
    static func shrinkableBytes(in files: HostFiles) -> Double {
        let rows = files.rows("/proc/spl/kstat/zfs/arcstats")
        func figure(_ name: Substring) -> Double? { rows.first { $0.first == name }?.number(at: 2) }
        guard let size = figure("size") else { return 0 }
        // In an LXC container, the memory is the container's share, while the cache is the whole machine's.
        let isShare = files.rows(ofNamespaced: "mounts").contains { $0.dropFirst().first == "/proc/meminfo" }
        return isShare ? 0 : max(size - (figure("c_min") ?? 0), 0)
    }
}
