import FoundationEssentials
import Glibc
import VitrineLoop
import VitrineStore
import VitrineSupport

/// Where the admin token is kept when the environment gives none.
package struct TokenFile {
    package let path: String

    package init(in folder: DataFolder) {
        path = folder.path + "/admin-token"
    }

    /// Nil if there is no such file, or it is blank or unreadable.
    package func read() -> String? {
        let token = (try? String(contentsOfFile: path, encoding: .utf8))?.stripped
        return token?.isEmpty == false ? token : nil
    }

    /// The token, which is made if there is none yet. Only the server that holds the folder may call this.
    package func readOrMake() throws(StoreError) -> String {
        if let token = read() { return token }
        guard access(path, F_OK) != 0 || access(path, R_OK) == 0 else { throw failure(to: "read") }
        let token = randomToken(bytes: 24)
        let line = token + "\n"
        let file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600)
        guard file >= 0 else { throw failure(to: "write") }
        defer { close(file) }
        guard fchmod(file, 0o600) == 0, write(file, line, line.utf8.count) == line.utf8.count, fsync(file) == 0 else {
            throw failure(to: "write")
        }
        return token
    }

    /// A shell command that pushes a first value. It reads the token from the file, so it is safe in any log.
    /// The server's URL ends in a slash.
    package func exampleCommand(serverURL: String) -> String {
        let url = Self.quoted(serverURL + "widgets/orders")
        return #"curl -H "Authorization: Bearer $(cat \#(Self.quoted(path)))" -d 42 \#(url)"#
    }

    private static func quoted(_ word: String) -> String {
        let isPlain = word.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/._-:".contains($0)) }
        return isPlain ? word : "'" + word.replacing("'", with: #"'\''"#) + "'"
    }

    private func failure(to verb: String) -> StoreError {
        let cause = SystemError.last
        return StoreError(.unavailable, "cannot \(verb) \(path): \(cause); mend that, or set VITRINE_TOKEN")
    }
}
