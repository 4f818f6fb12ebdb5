import VitrineClient
import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: docker`. It sends nothing but GET.
struct DockerSource: PolledSource {
    static let defaultInterval = Duration.seconds(15)
    private static let usualSocket = "/var/run/docker.sock"
    private static let mostContainers = 500

    private let endpoint: Endpoint
    private let socket: String?
    private let labels: [String]
    private let wantsStats: Bool

    let traits = SourceTraits {
        $0.units = ["uptime": "seconds", "cpu": "%", "memory": "bytes"]
        $0.usualFigure = ("value", "containers running")
        ($0.rowsHaveLevels, $0.isOfPresent) = (true, true)
    }

    init(_ keys: ConfigKeys) {
        let places = ConfigValue<Place>.place(schemes: ["http", "https", "tcp"], orPathAfter: "unix:")
        switch keys.optional("url", places.takingVariables(.url), "The engine; unix://\(Self.usualSocket) if unset.")
            ?? .file(Self.usualSocket)
        {
        case .file(let path): (endpoint, socket) = (Endpoint(keys, url: "http://localhost"), path)
        case .server(let url):
            let scheme =
                url.scheme != "tcp" ? url.scheme : keys.has("ca") || keys.has("client-certificate") ? "https" : "http"
            let login = url.credentials.map {
                "\(PercentCoding.encode($0.username)):\(PercentCoding.encode($0.password))@"
            }
            (endpoint, socket) = (
                Endpoint(keys, url: "\(scheme)://\(login ?? "")\(url.host):\(url.port)\(url.path)"), nil
            )
        }
        let label = ConfigValue<String>.text.takingVariables(.plain)
        labels =
            keys.optional(
                "labels", .list(of: label, orOne: true), "Only containers with all of these, as NAME or NAME=VALUE.")
            ?? []
        wantsStats = keys.optional("stats", .bool, "Whether to measure CPU and memory too.") ?? false
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        let filters = JSON.object(["label": .array(labels.map(JSON.string))]).text
        let query = labels.isEmpty ? "" : "&filters=\(PercentCoding.encode(filters))"
        return get("containers/json?all=true\(query)", in: context).flatMap { list in
            guard let summaries = list?.array else {
                throw SourceError("This is not Docker's API: it has no list of containers. Check \"url\".")
            }
            guard !summaries.isEmpty || labels.isEmpty else {
                throw SourceError("No container has the label \(labels.joined(separator: " and ")). Check \"labels\".")
            }
            guard summaries.count <= Self.mostContainers else {
                throw SourceError("There are more than \(Self.mostContainers) containers. Choose some with \"labels\".")
            }
            let turns = TurnQueue(width: 32)
            let containers = summaries.map { summary in
                turns.admit { _ in look(at: Container(summary), in: context).asObservable() }.asSingle()
            }
            return Single.zip(containers).flatMap { containers in
                context.offload { [now = context.now()] in Reading(of: containers, at: now) }
            }
        }
    }

    /// Only a closer look tells when a container started, and how often. One that fails leaves the list's word standing.
    private func look(at container: Container, in context: SourceContext) -> Single<Container> {
        guard container.isRunning else { return .just(container) }
        let path = "containers/\(PercentCoding.encode(container.id))"
        let stats = wantsStats ? get("\(path)/stats?stream=false", in: context) : .just(nil)
        var container = container
        func tolerated(_ reply: Single<JSON?>) -> Single<JSON?> {
            reply.catch { error in
                container.doubt = "\(container.name) could not be looked at closely. \(error)"
                return error is Hindrance ? .error(error) : .just(nil)
            }
        }
        return Single.zip([tolerated(get("\(path)/json", in: context)), tolerated(stats)]).map { replies in
            (container.details, container.stats) = (replies[0], replies[1])
            return container
        }
    }

    /// Nil for what is not there, as a container may no longer be.
    private func get(_ target: String, in context: SourceContext) -> Single<JSON?> {
        var request = endpoint.request(for: target, timeout: context.timeout)
        (request.socketPath, request.followsRedirects) = (socket, socket == nil)
        return context.client.send(request).catch { error in
            guard let socket, case ClientError.unreachable(_, let reason) = error else { return .error(error) }
            throw SourceError(
                "Could not reach Docker at \(socket): \(reason). Check that it runs, that \"url\" names its socket, and that this server's user may use that."
            )
        }
        .flatMap { response in
            guard response.status != 404 else { return .just(nil) }
            guard response.isSuccess else { throw response.failure(at: context.now()) }
            return context.offload(size: response.body.count) { try? JSON(parsing: response.body) }
        }
    }
}
