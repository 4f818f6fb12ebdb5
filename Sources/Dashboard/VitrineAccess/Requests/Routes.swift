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
        all.append(("GET", pattern, requirement))
        router.get(pattern, guarding(handler, with: requirement))
    }

    package func post(_ pattern: String, requires requirement: Requirement, _ handler: @escaping Handler) {
        post(pattern, requires: requirement) { Single.just(try handler($0)) }
    }

    package func post(_ pattern: String, requires requirement: Requirement, _ handler: @escaping LaterHandler) {
        all.append(("POST", pattern, requirement))
        router.post(pattern, guarding(handler, with: requirement))
    }

    package func delete(_ pattern: String, requires requirement: Requirement, _ handler: @escaping LaterHandler) {
        all.append(("DELETE", pattern, requirement))
        router.delete(pattern, guarding(handler, with: requirement))
    }

    /// Answers every other address, for anyone. A page holds no data: its session decides what it shows.
    package func pages(_ handler: @escaping Handler) { router.fallback(handler) }

    package func respond(to request: Request) -> Single<Response> {
        do {
            let provenance = gate.provenance(of: request)
            try provenance.checkHost(isListeningOnLoopback: isListeningOnLoopback)
            try provenance.checkSite()
        } catch {
            return .just(error.response)
        }
        var request = request
        let base = gate.server.baseSegments
        if request.path.starts(with: base) { request.path.removeFirst(base.count) }
        return router.respond(to: request)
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

/// A stream that ends as soon as its reader loses the right to it.
private final class GuardedStream: EventStream, RightsObserver {
    private let stream: any EventStream
    private let isAllowed: () -> Bool
    private let observers: WeakObservers<any RightsObserver, Void>
    private var isClosed = false

    init(_ stream: any EventStream, gate: Gate, isAllowed: @escaping () -> Bool) {
        self.stream = stream
        self.isAllowed = isAllowed
        observers = gate.observers
        observers.add(self)
    }

    deinit { observers.noteDeparture() }

    var isWritable: Bool { stream.isWritable }

    var delegate: (any EventStreamDelegate)? {
        get { stream.delegate }
        set { stream.delegate = newValue }
    }

    func write(_ bytes: [UInt8]) {
        if !isClosed { stream.write(bytes) }
    }

    func write(_ batch: FrameBatch) {
        if !isClosed { stream.write(batch) }
    }

    func close() {
        guard !isClosed else { return }
        isClosed = true
        stream.close()
    }

    func reviewRights() {
        if !isAllowed() { close() }
    }
}
