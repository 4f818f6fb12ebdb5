import VitrineRx
import VitrineSupport

/// A program to run as a child. No shell is involved, and it inherits nothing from the server's environment.
package struct Command: Sendable {
    /// The program, looked up in the `PATH` of `environment`, and then its arguments.
    package var arguments: [String]
    package var environment: [String: String]
    /// The working directory, if not the server's.
    package var directory: String?
    package var input: [UInt8]
    package var timeout: Duration
    /// More standard output than this is an error.
    package var outputLimit: Int
    /// Standard error is cut off after this many bytes.
    package var errorOutputLimit: Int
    /// Bytes of address space. The limit is set just after the program starts, before it gets any input.
    package var memoryLimit: Int?
    /// Whether what it has started in the background goes on once it has ended by itself.
    package var sparesChildren = false

    package init(
        arguments: [String], environment: [String: String] = [:], directory: String? = nil, input: [UInt8] = [],
        timeout: Duration = .seconds(10), outputLimit: Int = 16 << 20, errorOutputLimit: Int = 16 << 10,
        memoryLimit: Int? = nil
    ) {
        self.arguments = arguments
        self.environment = environment
        self.directory = directory
        self.input = input
        self.timeout = timeout
        self.outputLimit = outputLimit
        self.errorOutputLimit = errorOutputLimit
        self.memoryLimit = memoryLimit
    }
}

/// How a program ended by itself, and what it printed.
package struct CommandResult: Equatable, Sendable {
    package enum Ending: Equatable, Sendable {
        case exited(status: Int)
        case signalled(Int32)
    }

    package let ending: Ending
    package let output: [UInt8]
    package let errorOutput: [UInt8]

    package var succeeded: Bool { ending == .exited(status: 0) }
}

/// Why a program gave no result. The descriptions quote no arguments, which may hold secrets.
package enum CommandError: Error, Equatable, CustomStringConvertible {
    case malformed
    case cannotStart(SystemError)
    case timedOut(after: Duration)
    case outputTooLarge(limit: Int)

    package var description: String {
        switch self {
        case .malformed: "The command is empty or contains a NUL character."
        case .cannotStart(let cause): "The program could not be started: \(cause)."
        case .timedOut(let timeout): "The program did not finish within \(timeout.inWords) and was stopped."
        case .outputTooLarge(let limit): "The program printed more than \(limit.bytesInWords) and was stopped."
        }
    }
}

extension EventLoop {
    /// Runs the command anew for each subscriber. However that ends, disposal included, its process group is killed,
    /// unless it `sparesChildren`.
    package func execute(_ command: Command) -> Single<CommandResult> {
        Single.create { [self] observer in
            let child = ChildProcess { observer($0.mapError { $0 }) }
            child.start(command, on: self)
            return Disposables.create { child.abandon() }
        }
    }
}
