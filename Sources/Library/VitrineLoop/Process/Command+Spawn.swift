import CVitrineLibuv
import Glibc

// libuv would fork, which copies the page tables and so stalls the loop for longer the more memory the server has.
extension Command {
    private static let pathOfLastResort = "/bin:/usr/bin"

    /// Starts it in a session of its own, as `execvp` would with its environment.
    func spawn(standardStreams: [Int32]) throws(SystemError) -> pid_t {
        var failure = ENOENT
        for program in candidates {
            var (child, code) = spawn(program, arguments, standardStreams)
            // A script without a "#!" line is the shell's.
            if code == ENOEXEC {
                (child, code) = spawn("/bin/sh", ["sh", program] + arguments.dropFirst(), standardStreams)
            }
            guard code != 0 else { return child }
            // No descriptor is valid above a limit that has been lowered.
            guard code != EBADF else { throw SystemError(code: EMFILE) }
            guard [ENOENT, ENOTDIR, EACCES].contains(code) else { throw SystemError(code: code) }
            if failure != EACCES { failure = code }
        }
        throw SystemError(code: failure)
    }

    /// Whether its program is there and may be run, without running it.
    package var isRunnable: Bool {
        let folder = directory ?? "."
        return access(folder, X_OK) == 0
            && candidates.contains { access($0.hasPrefix("/") ? $0 : "\(folder)/\($0)", X_OK) == 0 }
    }

    private var candidates: [String] {
        guard let name = arguments.first, !name.contains("/") else { return Array(arguments.prefix(1)) }
        let folders = (environment["PATH"] ?? Self.pathOfLastResort).split(
            separator: ":", omittingEmptySubsequences: false)
        // A relative folder is relative to the child's directory, so only the child can try it.
        return folders.map { "\($0.isEmpty ? "." : $0)/\(name)" }.filter { !$0.hasPrefix("/") || access($0, F_OK) == 0 }
    }

    private func spawn(_ program: String, _ arguments: [String], _ streams: [Int32]) -> (child: pid_t, code: Int32) {
        let (arguments, variables) = (CStringList(arguments), CStringList(environment.map { "\($0)=\($1)" }))
        var child: pid_t = 0
        let code = withExtendedLifetime((arguments, variables)) {
            spawn_in_session(&child, program, arguments.pointer, variables.pointer, directory, streams)
        }
        return (child, code)
    }
}
