import Glibc

/// The open files and sockets that this process may have.
package enum Descriptors {
    /// A fetch that fails gives back the few that it had, so that one spare would prove nothing.
    private static let comfortableSpare = 8

    /// Lets the process open as many as the system allows, and returns how many that is.
    package static func raiseLimit() -> Int {
        let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
        var limit = rlimit()
        getrlimit(resource, &limit)
        var raised = rlimit(rlim_cur: limit.rlim_max, rlim_max: limit.rlim_max)
        return Int(clamping: setrlimit(resource, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur)
    }

    /// Why hardly any more can be opened, if that is so. Libraries report it as a failure to resolve, connect or verify.
    package static var shortage: SystemError? {
        var opened: [Int32] = []
        defer { for descriptor in opened { close(descriptor) } }
        while opened.count < comfortableSpare {
            let descriptor = open("/", O_RDONLY | O_CLOEXEC)
            guard descriptor >= 0 else { return SystemError.last.isShortage ? .last : nil }
            opened.append(descriptor)
        }
        return nil
    }
}
