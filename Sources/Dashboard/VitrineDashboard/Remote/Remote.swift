import Glibc
import VitrineAccess
import VitrineClient
import VitrineJSON
import VitrineLoop
import VitrineStore
import VitrineSupport

extension Option {
    static let url = Option(
        name: "url", value: "URL", variable: "VITRINE_URL",
        summary: "The server; the one that runs on the data folder if unset.")
}

/// The running server that a command talks to, and the token to show it.
struct Remote {
    /// The data folder that was meant has no server just now.
    struct Absence: Error, CustomStringConvertible {
        let folder: DataFolder

        var description: String { "no server runs on the data folder \(folder.path); start one, or use --url." }
    }

    let url: String
    /// The folder by which the server was found, if it was.
    let folder: DataFolder?
    private let token: String?

    /// `VITRINE_TOKEN` goes wherever the user points it. The data folder's token goes to that folder's server alone.
    /// Once a folder is named or `known`, no other server stands in for its own.
    init(_ invocation: Invocation, known: DataFolder? = nil) throws(Absence) {
        let folder = known ?? (try? DataFolder.inUse(invocation))
        let local = folder.flatMap(ServerURLFile.url).map(Self.normalised)
        let named = invocation[.url].map(Self.normalised)
        guard let folder, let local, [local, nil].contains(named?.replacing("//localhost:", with: "//127.0.0.1:"))
        else {
            if let folder, named == nil, known != nil || invocation[.data] != nil { throw Absence(folder: folder) }
            (url, self.folder, token) = (named ?? Self.normalised(ListenAddress.usual.url), nil, invocation.adminToken)
            return
        }
        (url, self.folder, token) = (local, folder, invocation.adminToken ?? TokenFile(in: folder).read())
        // The server may listen on an outside address of this machine, for which libcurl would otherwise use a proxy.
        setenv("no_proxy", "*", 1)
    }

    /// It follows no redirect, which would take the request somewhere that the user did not name.
    func request(_ method: String, _ path: String, body: JSON? = nil) -> ClientRequest {
        ClientRequest(
            url: url + path, method: method, headers: body == nil ? [:] : ["Content-Type": "application/json"],
            body: body?.bytes, authorization: token.map { .bearer($0) }, followsRedirects: false)
    }

    /// Sends one request, and waits for it to succeed.
    @discardableResult
    func send(_ request: ClientRequest, for invocation: Invocation) throws -> ClientResponse {
        let loop = EventLoop()
        let reply = CurlClient(invocation, loop: loop).send(request).catch { throw Self.failure(for: $0) }
        let response = try loop.wait(for: reply)
        guard response.isSuccess else { throw refusal(in: response) }
        return response
    }

    func refusal(in response: ClientResponse) -> Failure {
        if response.status == 401, token == nil {
            if let folder {
                return Failure("\(folder.path) holds no token, so set VITRINE_TOKEN as the server has it.")
            }
            return Failure(
                "the server needs a token; set VITRINE_TOKEN, or name its data folder with --data and no --url. "
                    + "For the system's service, use sudo.")
        }
        let reason = (try? JSON(parsing: response.body))?["error"]?.string
        return Failure(reason?.onOneLine ?? "the server answered \(response.status); check --url.")
    }

    static func failure(for error: any Error) -> Failure {
        switch error as? ClientError {
        case .unreachable: Failure("\(error) Start the server, or say where it is with --data or --url.")
        case .offline(let host): Failure("\(host) was not contacted, since --offline allows loopback addresses only.")
        default: Failure("\(error)")
        }
    }

    private static func normalised(_ url: String) -> String {
        var url = url.contains("://") ? url : "http://" + url
        while url.hasSuffix("/") { url.removeLast() }
        return url
    }
}

extension Invocation {
    /// From the environment only, since a command line is there for every user to read.
    var adminToken: String? { environment["VITRINE_TOKEN"].map(\.stripped).flatMap { $0.isEmpty ? nil : $0 } }
}
