import VitrineHTTP
import VitrineRx
import VitrineSupport

/// The server's routes. None can be added without saying what it requires, and no handler runs until that is met.
package final class Routes {
    package typealias Handler = Router.Handler
    package typealias LaterHandler = Router.LaterHandler

    /// Every route but the pages, in the order of registration.
    package private(set) var all: [(method: String, pattern: String, requirement: Requirement)] = []

    private let router = Router()
    private let gate: Gate
    private let isListeningOnLoopback: Bool

    package init(gate: Gate, isListeningOnLoopback: Bool) {
        self.gate = gate
        self.isListeningOnLoopback = isListeningOnLoopback
    }

    package func get(_ pattern: String, requires requirement: Requirement, _ handler: @escaping Handler) {
        get(pattern, requires: requirement) { Single.just(try handler($0)) }
    }

    package func get(_ pattern: String, requires requirement: Requirement, _ handler: @escaping LaterHandler) {
        add("GET", pattern, requirement, handler)
    }

    package func post(_ pattern: String, requires requirement: Requirement, _ handler: @escaping LaterHandler) {
        add("POST", pattern, requirement, handler)
    }

    package func delete(_ pattern: String, requires requirement: Requirement, _ handler: @escaping LaterHandler) {
        add("DELETE", pattern, requirement, handler)
    }

    private func add(
        _ method: String, _ pattern: String, _ requirement: Requirement, _ handler: @escaping LaterHandler
    ) {
        all.append((method, pattern, requirement))
        router.add(method, pattern, guarding(handler, with: requirement))
    }

    /// Answers every other address, for anyone. A page holds no data: its session decides what it shows.
    package func pages(_ handler: @escaping Handler) { router.fallback(handler) }

    package func respond(to request: Request) -> Single<Response> {
        var request = request
        let (base, provenance) = (gate.server.baseSegments, gate.provenance(of: request))
        if request.path.starts(with: base) { request.path.removeFirst(base.count) }
        let read = CrossOriginRead(request, from: provenance, settings: gate.server)
        do {
            try provenance.checkHost(isListeningOnLoopback: isListeningOnLoopback)
            if read == nil { try provenance.checkSite() }
        } catch {
            return .just(error.response)
        }
        guard let read else { return renewingAtProxy(router.respond(to: request), to: request) }
        guard request.method != "OPTIONS" else { return .just(read.preflight) }
        return router.respond(to: read.stripped(request, of: gate.access.proxy)).map(read.permitting)
    }

    /// Ends a stream that a proxy has vouched for after a while, so that its client asks the proxy again.
    private func renewingAtProxy(_ answer: Single<Response>, to request: Request) -> Single<Response> {
        guard case .proxied(_, _, let proxy)? = gate.proxiedPass(in: request) else { return answer }
        return answer.map { [scheduler = gate.clock.scheduler] response in
            var response = response
            response.openStream = response.openStream.map { open in
                { stream in
                    _ = scheduler.schedule(after: proxy.renewal) { [weak stream] in stream?.close() }
                    open(stream)
                }
            }
            return response
        }
    }

    private func guarding(_ handler: @escaping LaterHandler, with requirement: Requirement) -> LaterHandler {
        { [gate] request in
            guard let permission = requirement.permission(for: request) else { return try handler(request) }
            if requirement == .viewingOrLink, !gate.shares(in: request).isEmpty { return try handler(request) }
            let passes = try gate.require(permission, of: request)
            return try handler(request).map { response in
                var response = response
                response.openStream = response.openStream.map { open in
                    { open(GuardedStream($0, gate: gate) { gate.allows(permission, toAnyOf: passes) }) }
                }
                return response
            }
        }
    }
}
