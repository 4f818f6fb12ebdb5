import CVitrineMariaDB
import Glibc
import VitrineClient
import VitrineLoop
import VitrineSupport

/// One connection of libmariadb's. Its calls that should never wait do wait under TLS, so it uses the plain ones.
final class MySQLSession {
    private static let library: LibMariaDB? = {
        var functions = LibMariaDB()
        return load_LibMariaDB(&functions) && functions.mysql_server_init(0, nil, nil) == 0 ? functions : nil
    }()

    let my: LibMariaDB
    let handle: UnsafeMutablePointer<MYSQL>?
    private let address: DatabaseAddress

    var isMariaDB: Bool { my.mysql_get_server_info(handle).map { String(cString: $0) }?.contains("MariaDB") == true }
    var name: String { isMariaDB ? "MariaDB" : "MySQL" }

    init(to address: DatabaseAddress, environment: [String: String], by deadline: QueryDeadline) throws {
        guard let my = Self.library else { throw SourceError(lacking: "libmariadb") }
        (self.my, self.address, handle) = (my, address, my.mysql_init(nil))
        let encryption = MySQLEncryption(address.options) ?? .verifyIdentity
        set(MYSQL_OPT_CONNECT_TIMEOUT, to: UInt32(clamping: max((deadline.remaining.milliseconds + 999) / 1000, 1)))
        set(MYSQL_OPT_PROTOCOL, to: (address.socket == nil ? MYSQL_PROTOCOL_TCP : MYSQL_PROTOCOL_SOCKET).rawValue)
        // A server could otherwise ask for any of our files.
        set(MYSQL_OPT_LOCAL_INFILE, to: UInt32(0))
        _ = my.mysql_options(handle, MYSQL_SET_CHARSET_NAME, "utf8mb4")
        // MySQL's usual way of signing in is one of these.
        if let plugins = Bundled.mariaDBPlugins { _ = my.mysql_options(handle, MYSQL_PLUGIN_DIR, plugins) }
        if encryption != .disabled { encrypt(encryption, environment: environment) }

        let connected = my.mysql_real_connect(
            handle, address.socket == nil ? address.server?.hostToResolve : "localhost", address.login?.username,
            address.login?.password, address.database.isEmpty ? nil : address.database,
            UInt32(clamping: address.server?.port ?? 0), address.socket, 0)
        guard !deadline.hasPassed else { throw QueryDeadline.Passed() }
        guard connected != nil else { throw failure }
        // The library goes on without TLS unless it is to verify the server.
        guard [.disabled, .preferred].contains(encryption) || my.mysql_get_ssl_cipher(handle) != nil else {
            throw SourceError("\(name) offers no TLS, which ssl-mode in \"url\" asks for.")
        }
    }

    deinit { my.mysql_close(handle) }

    /// Keeps whatever is closed from now on from waiting for the server.
    func sever() { shutdown(my.mysql_get_socket(handle), Int32(SHUT_RDWR)) }

    func execute(_ command: String, by deadline: QueryDeadline) throws {
        try talk(until: deadline) { guard my.mysql_query(handle, command) == 0 else { throw failure } }
    }

    /// The deadline ends the connection, and with it any call that waits.
    func talk<Value>(until deadline: QueryDeadline, _ calls: () throws -> Value) throws -> Value {
        try deadline.severing(my.mysql_get_socket(handle), during: calls)
    }

    private func encrypt(_ encryption: MySQLEncryption, environment: [String: String]) {
        set(MYSQL_OPT_SSL_ENFORCE, to: true)
        set(MYSQL_OPT_SSL_VERIFY_SERVER_CERT, to: encryption == .verifyIdentity)
        let authorities =
            [.verifyAuthority, .verifyIdentity].contains(encryption)
            ? address.options["ssl-ca"] ?? SystemAuthorities(environment: environment).bundlePath ?? "/dev/null" : nil
        let files = [
            (MYSQL_OPT_SSL_CA, authorities), (MYSQL_OPT_SSL_CERT, address.options["ssl-cert"]),
            (MYSQL_OPT_SSL_KEY, address.options["ssl-key"]),
        ]
        for case (let option, let path?) in files { _ = my.mysql_options(handle, option, path) }
    }

    private func set(_ option: mysql_option, to value: some BitwiseCopyable) {
        withUnsafeBytes(of: value) { _ = my.mysql_options(handle, option, $0.baseAddress) }
    }

    private var failure: any Error { failure(my.mysql_errno(handle), my.mysql_error(handle)) }

    func failure(_ code: UInt32, _ message: UnsafePointer<CChar>?) -> any Error {
        let words = message.map { String(cString: $0) } ?? "error \(code)"
        return switch code {
        case 2002, 2003: address.unreachable("no connection could be made")
        case 2005: address.unreachable("its name could not be looked up")
        case 2026: SourceError("\(name)'s library", says: words, advice: "Check ssl-mode and ssl-ca in \"url\".")
        case 1044, 1045, 1046, 1049, 1698:
            SourceError(name, says: words, advice: "Check the user, the password and the database in \"url\".")
        case 1054, 1064, 1146: SourceError(name, says: words, advice: "Check \"query\".")
        case 1298: SourceError(name, says: words, advice: "Load its zone tables, or leave \"timezone\" out.")
        default: SourceError(name, says: words)
        }
    }
}
