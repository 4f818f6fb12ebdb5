import CVitrineLibuv
import Glibc
import VitrineRx

/// One run of a command, in a process group of its own. The handle waits for SIGCHLD, and stays open until the
/// child has been reaped.
final class ChildProcess: Handle {
    private var completion: ((Result<CommandResult, CommandError>) -> Void)?
    private var input: InputPipe?
    private var output: OutputPipe?
    private var errorOutput: OutputPipe?
    private var sparesChildren = false
    private var deadline: Disposable?
    private var id: pid_t?
    /// Nil once killed, since the number may then pass to a stranger.
    private var group: pid_t?

    init(completion: @escaping (Result<CommandResult, CommandError>) -> Void) {
        self.completion = completion
        super.init(UV_SIGNAL)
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
        if sparesChildren { group = nil } else { killGroup() }
        guard let output, let errorOutput else { return }
        output.drain()
        errorOutput.drain()
        finish(.success(CommandResult(ending: ending, output: output.bytes, errorOutput: errorOutput.bytes)))
    }

    private func spawn(_ command: Command, on loop: EventLoop, standardStreams: [Int32]) throws(SystemError) {
        // Listening comes first, since the child may end at once.
        uv_signal_init(loop.pointer, pointer())
        didOpen()
        uv_signal_start(pointer(), { handle, _ in ChildProcess.owner(of: handle)?.reap() }, SIGCHLD)
        let child = try command.spawn(standardStreams: standardStreams)
        (id, group, sparesChildren) = (child, child, command.sparesChildren)
        if let bytes = command.memoryLimit { limit_address_space(child, UInt64(clamping: bytes)) }
    }

    private func reap() {
        var status: Int32 = 0
        guard let id, waitpid(id, &status, WNOHANG) == id else { return }
        let signal = status & 0x7F
        ended(signal == 0 ? .exited(status: Int(status >> 8 & 0xFF)) : .signalled(signal))
    }
}
