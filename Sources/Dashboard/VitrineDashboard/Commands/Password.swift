import Glibc
import VitrineAccess

extension Subcommand {
    static var password: Subcommand {
        Subcommand(name: "password", summary: "Asks for a password, or reads it from a pipe, and prints its hash.") {
            _ in
            let password = try isatty(STDIN_FILENO) == 1 ? askTwice() : readLine() ?? ""
            guard !password.isEmpty else { throw Failure("the password is empty; type one, or pipe one in.") }
            guard let hash = PasswordHash(hashing: password) else { throw Failure("hashing needs 64 MiB of memory.") }
            Console.print(hash.text)
        }
    }

    private static func askTwice() throws -> String {
        let password = ask("Password: ")
        guard password.isEmpty || ask("Again: ") == password else { throw Failure("the two differ; try again.") }
        return password
    }

    private static func ask(_ prompt: String) -> String {
        getpass(prompt).map { String(cString: $0) } ?? ""
    }
}
