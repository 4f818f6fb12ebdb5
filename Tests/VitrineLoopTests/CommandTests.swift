import FoundationEssentials
import Glibc
import Testing
import VitrineLoop
import VitrineNetworkTestSupport
import VitrineRx

final class CommandTests {
    let loop = EventLoop()
    let pidFile = FileManager.default.temporaryDirectory.path + "/vitrine-" + randomToken()

    deinit {
        loop.shutDown()
        unlink(pidFile)
    }

    @Test func argumentsReachTheProgramUntouchedByAShell() throws {
        #expect(try output(of: Command(arguments: ["printf", "%s|", "a b", "$HOME;*", ""])) == "a b|$HOME;*||")
    }

    @Test func theProgramSeesOnlyTheGivenEnvironment() throws {
        #expect(try output(of: Command(arguments: ["env"], environment: ["ONLY": "this"])) == "ONLY=this\n")
    }

    @Test func theProgramStartsInTheGivenDirectory() throws {
        #expect(try output(of: Command(arguments: ["pwd"], directory: "/usr")) == "/usr\n")
    }

    @Test func inputLargerThanAPipeComesBackWhole() throws {
        let input = Array(String(repeating: "0123456789", count: 100_000).utf8)
        #expect(try run(Command(arguments: ["cat"], input: input, outputLimit: input.count)).output == input)
    }

    @Test func aProgramMayIgnoreItsInput() throws {
        #expect(try run(Command(arguments: ["true"], input: .init(repeating: 0, count: 1 << 20))).succeeded)
    }

    @Test func aFailureKeepsItsStatusAndTheStartOfItsErrors() throws {
        let script = "echo broken >&2; head -c 500000 /dev/zero >&2; exit 3"
        let result = try run(Command(arguments: ["sh", "-c", script], errorOutputLimit: 6))
        #expect(result.ending == .exited(status: 3))
        #expect(result.errorOutput == Array("broken".utf8))
    }

    @Test func deathBySignalIsNoSuccess() throws {
        #expect(try run(Command(arguments: ["sh", "-c", "kill $$"])).ending == .signalled(SIGTERM))
    }

    @Test func aMissingProgramCannotStart() {
        #expect(throws: CommandError.cannotStart(SystemError(code: ENOENT))) {
            try self.run(Command(arguments: ["/no/such/program"]))
        }
    }

    @Test(arguments: [[], ["echo", "cut\0short"]])
    func aMalformedCommandIsRefused(arguments: [String]) {
        #expect(throws: CommandError.malformed) { try self.run(Command(arguments: arguments)) }
    }

    @Test func endlessOutputStopsTheProgram() {
        #expect(throws: CommandError.outputTooLarge(limit: 1000)) {
            try self.run(Command(arguments: ["yes"], outputLimit: 1000))
        }
    }

    @Test func theDeadlineStopsTheProgram() {
        #expect(throws: CommandError.timedOut(after: .milliseconds(5))) {
            try self.run(Command(arguments: ["sleep", "100"], timeout: .milliseconds(5)))
        }
    }

    @Test func theMemoryLimitIsSetBeforeInputArrives() throws {
        #expect(
            try output(of: Command(arguments: ["sh", "-c", "read _; ulimit -v"], memoryLimit: 64 << 20)) == "65536\n")
    }

    @Test func disposalKillsTheWholeGroup() throws {
        let (running, grandchild) = try startFamily()
        running.dispose()
        try loop.wait { !isAlive(grandchild) }
    }

    @Test func stoppingTheLoopKillsTheWholeGroup() throws {
        let (running, grandchild) = try startFamily()
        defer { running.dispose() }
        loop.shutDown()
        try loop.wait { !isAlive(grandchild) }
    }

    @Test func whatAProgramLeavesBehindIsKilledRatherThanAwaited() throws {
        let printed = try output(of: Command(arguments: ["sh", "-c", "sleep 100 & printf $!"]))
        let grandchild = try #require(Int(printed))
        try loop.wait { !isAlive(grandchild) }
    }

    private func run(_ command: Command) throws -> CommandResult {
        try loop.value(of: loop.execute(command))
    }

    private func output(of command: Command) throws -> String {
        String(decoding: try run(command).output, as: UTF8.self)
    }

    private func startFamily() throws -> (Disposable, grandchild: Int) {
        let arguments = ["sh", "-c", #"sleep 100 & printf $! > "$0"; wait"#, pidFile]
        let running = loop.execute(Command(arguments: arguments, timeout: .seconds(100))).subscribe(onSuccess: { _ in })
        try loop.wait { Int(contents(of: pidFile)) != nil }
        let grandchild = try #require(Int(contents(of: pidFile)))
        #expect(isAlive(grandchild))
        return (running, grandchild)
    }

    /// An orphan may stay a zombie where nothing reaps it, as in a container.
    private func isAlive(_ process: Int) -> Bool {
        let status = contents(of: "/proc/\(process)/stat")
        return !status.isEmpty && !status.contains(") Z ")
    }

    private func contents(of path: String) -> String {
        (try? String(contentsOfFile: path, encoding: .utf8)) ?? ""
    }
}
