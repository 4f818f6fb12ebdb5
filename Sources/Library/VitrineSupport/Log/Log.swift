import Glibc

/// Tells the operator what happened, one line for each thing.
package struct Log {
    private let write: (String) -> Void

    /// Logs to standard error.
    package init() {
        self.init { writeWhole($0 + "\n", to: STDERR_FILENO) }
    }

    /// Hands each line, without its line break, to `write`.
    package init(write: @escaping (String) -> Void) {
        self.write = write
    }

    package func info(_ message: String) {
        write(Self.escaped(message))
    }

    package func warning(_ message: String) {
        write("warning: " + Self.escaped(message))
    }

    /// Messages quote outside text, which must neither forge a line nor steer a terminal.
    private static func escaped(_ message: String) -> String {
        var line = ""
        for scalar in message.unicodeScalars {
            switch scalar.properties.generalCategory {
            case .control, .lineSeparator, .paragraphSeparator: line += scalar.escaped(asASCII: true)
            case _ where scalar.properties.isBidiControl: line += scalar.escaped(asASCII: true)
            default: line.unicodeScalars.append(scalar)
            }
        }
        return line
    }
}
