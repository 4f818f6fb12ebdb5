import CLibuv
import Glibc
import VitrineRx

/// One run of a command, in a process group of its own. The handle stays open until the child has been reaped.
final class ChildProcess: Handle {
    private var completion: ((Result<CommandResult, CommandError>) -> Void)?
    private var input: InputPipe?
    private var output: OutputPipe?
    private var errorOutput: OutputPipe?
    private var deadline: Disposable?
    /// Nil once killed, since the number may then pass to a stranger.
    private var group: pid_t?

    init(completion: @escaping (Result<CommandResult, CommandError>) -> Void) {
        self.completion = completion
        super.init(UV_PROCESS)
    }

    func start(_ command: Command, on loop: EventLoop) {
        let texts = command.arguments + command.environment.flatMap { [$0, $1] } + [command.directory ?? ""]
        guard !command.arguments.isEmpty, !texts.contains(where: { $0.utf8.contains(0) }) else {
            return finish(.failure(.malformed))
        }
        var childEnds: [Int32] = []
        defer { for end in childEnds { Glibc.close(end) } }
        do {
            input = try InputPipe(loop: loop, bytes: command.input, childEnds: &childEnds)
            output = try OutputPipe(loop: loop, limit: command.outputLimit, childEnds: &childEnds)
            errorOutput = try OutputPipe(loop: loop, limit: command.errorOutputLimit, childEnds: &childEnds)
            try spawn(command, on: loop, standardStreams: childEnds)
        } catch {
            close()
            return finish(.failure(.cannotStart(error)))
        }
        output?.onOverflow = { [weak self] in self?.finish(.failure(.outputTooLarge(limit: command.outputLimit))) }
        deadline = loop.schedule(after: command.timeout) { [weak self] in
            self?.finish(.failure(.timedOut(after: command.timeout)))
        }
    }

    /// Kills whatever still runs, and reports nothing.
    func abandon() {
        completion = nil
        killGroup()
        deadline?.dispose()
        for pipe: Channel? in [input, output, errorOutput] { pipe?.close() }
    }

    override func loopIsStopping() {
        abandon()
        close()
    }

    private func finish(_ result: Result<CommandResult, CommandError>) {
        let completion = completion
        abandon()
        completion?(result)
    }

    private func killGroup() {
        if let group { kill(-group, SIGKILL) }
        group = nil
    }

    private func ended(_ ending: CommandResult.Ending) {
        close()
        killGroup()
        guard let output, let errorOutput else { return }
        output.drain()
        errorOutput.drain()
        finish(.success(CommandResult(ending: ending, output: output.bytes, errorOutput: errorOutput.bytes)))
    }

    private func spawn(_ command: Command, on loop: EventLoop, standardStreams: [Int32]) throws(SystemError) {
        let arguments = CStringList(command.arguments)
        let environment = CStringList(command.environment.map { "\($0)=\($1)" })
        let directory = CStringList(command.directory.map { [$0] } ?? [])
        var streams = standardStreams.map { uv_stdio_container_t(flags: UV_INHERIT_FD, data: .init(fd: $0)) }

        var options = uv_process_options_t()
        options.file = UnsafePointer(arguments.pointer.pointee)
        options.args = arguments.pointer
        options.env = environment.pointer
        options.cwd = UnsafePointer(directory.pointer.pointee)
        options.flags = UV_PROCESS_DETACHED.rawValue
        options.exit_cb = { handle, status, signal in
            ChildProcess.owner(of: handle)?.ended(signal == 0 ? .exited(status: Int(status)) : .signalled(signal))
        }
        let status = streams.withUnsafeMutableBufferPointer { streams in
            options.stdio = streams.baseAddress
            options.stdio_count = Int32(streams.count)
            return withExtendedLifetime((arguments, environment, directory)) {
                uv_spawn(loop.pointer, pointer(), &options)
            }
        }
        // Even a failed spawn leaves a handle to close.
        didOpen()
        guard status == 0 else { throw SystemError(status: status) }

        let child = uv_process_get_pid(pointer())
        group = child
        if let bytes = command.memoryLimit { limit_address_space(child, UInt64(clamping: bytes)) }
    }
}

/// C strings in an array that ends with NULL.
private final class CStringList {
    let pointer: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>
    private let count: Int

    init(_ strings: [String]) {
        count = strings.count
        pointer = .allocate(capacity: count + 1)
        pointer.initialize(from: strings.map { strdup($0) } + [nil], count: count + 1)
    }

    deinit {
        for index in 0..<count { free(pointer[index]) }
        pointer.deallocate()
    }
}
