import VitrineLoop
import VitrineSupport

extension Command {
    /// Where to look for programs if the server itself has no `PATH`.
    package static let usualPath = "/usr/local/bin:/usr/bin:/bin"
}

extension CommandResult {
    /// "exited with status 2" or "was ended by signal 9".
    var endingInWords: String {
        switch ending {
        case .exited(let status): "exited with status \(status)"
        case .signalled(let signal): "was ended by signal \(signal)"
        }
    }

    /// Standard error, without blank lines.
    var errorLines: [String] {
        String(decoding: errorOutput, as: UTF8.self).split(whereSeparator: \.isNewline).map(\.stripped)
            .filter { !$0.isEmpty }
    }
}
