import Glibc

extension CommandLine {
    /// The arguments after the program's name.
    ///
    /// Swift finds them by way of `environ`, and so has none if a preloaded library has set a variable. A server that then
    /// missed `--offline` or `--listen` would do what it was told not to, so the kernel is asked.
    package static var words: [String] {
        guard arguments.isEmpty else { return Array(arguments.dropFirst()) }
        let file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC)
        defer { close(file) }
        let bytes = (try? readWhole(file, limit: 1 << 24)) ?? []
        return bytes.dropLast().split(separator: 0, omittingEmptySubsequences: false).dropFirst()
            .map { String(decoding: $0, as: UTF8.self) }
    }
}
