import VitrineAccess
import VitrineConfig
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore
import VitrineSupport

/// The configuration's actions, each an Rx `Action` that all viewers share.
package final class Actions {
    private struct Job {
        let run: ActionRun
        let keys: ActionDefinition.Keys
        let author: Author
    }

    /// Emits when an action's definition or its latest run may have changed.
    package var changes: Observable<Void> { .merge(applied.asObservable(), ledger.changes.map { _ in }) }
    /// Each action as a run of it ends, on any node.
    package var endings: Observable<ActionDefinition> { ledger.endings.compactMap { [weak self] in self?[$0.action] } }

    private let context: ActionContext
    private let log: Log
    private let ledger: RunLedger
    private var definitions: [String: ActionDefinition] = [:]
    /// They outlast reloads, so that editing an action does not let it run beside itself.
    private var runners: [String: Action<Job, ActionRun>] = [:]
    private var redactor = Redactor()
    private let applied = PublishRelay<Void>()

    package init(context: ActionContext, store: any Store, peers: any Peers, log: Log) {
        (self.context, self.log) = (context, log)
        ledger = RunLedger(store: store, hasPeers: peers.name != nil, clock: context.clock)
    }

    package subscript(name: String) -> ActionDefinition? { definitions[name] }

    package func apply(_ all: [ActionDefinition], redactor: Redactor) {
        (definitions, self.redactor) = (Dictionary(all.map { ($0.name, $0) }) { first, _ in first }, redactor)
        applied.accept(())
    }

    package func names(allowedTo rights: Rights) -> [String] {
        definitions.values.filter { $0.isAllowed(to: rights) }.map(\.name).sorted()
    }

    /// An action as the viewers of one place see it. Of a run with values from elsewhere, they learn only that it runs.
    package func report(on name: String, at place: String) -> JSON? {
        guard let definition = self[name] else { return .none }
        let run = ledger.latest(of: name).map { run -> JSON in
            guard run.summary != nil, run.place != place else { return .object(run.json) }
            return run.state == .running ? ["state": "running", "isElsewhere": true] : .null
        }
        return ["name": .string(name), "title": .string(definition.title), "run": run ?? .null]
    }

    /// A refusal is recorded.
    package func require(_ name: String, isAllowedTo rights: Rights, as author: Author) throws(HTTPError) {
        guard let definition = self[name] else { throw Self.absence(of: name) }
        guard !definition.isAllowed(to: rights) else { return }
        author.note(Deed(.actionRefused, name))
        throw HTTPError(403, "Only an admin or a member of a group in its allow may run \(definition.title).")
    }

    package static func absence(of name: String) -> HTTPError {
        HTTPError(404, "There is no action \(Suggestion.quoted(name)); the configuration's actions name them.")
    }

    /// What an earlier request with that key has started, once it has ended.
    package func earlierRun(of name: String, for request: RepeatableRequest) throws(HTTPError) -> Single<ActionRun>? {
        guard let run = ledger.run(of: name, where: { $0.request?.key == request.key }) else { return nil }
        guard run.request == request else {
            throw HTTPError(422, "That Idempotency-Key was used with another row or choice; give each request its own.")
        }
        return run.state == .running ? ledger.endings.filter { $0.id == run.id }.take(1).asSingle() : .just(run)
    }

    /// Starts at once, and gives the run when it has ended, well or not. It fails only if nothing was run.
    package func run(_ order: ActionOrder, for rights: Rights, as author: Author, request: RepeatableRequest? = nil)
        throws
        -> Single<ActionRun>
    {
        try require(order.action, isAllowedTo: rights, as: author)
        let (keys, now) = (try keys(for: order), context.clock.now())
        let run = ActionRun(
            id: randomToken(), action: order.action, number: (ledger.latest(of: order.action)?.number ?? 0) + 1,
            place: order.place, summary: order.summary.map(redactor.redact), row: order.row,
            request: request, started: now,
            deadline: now + keys.timeout.milliseconds)
        let runner = runners[order.action] ?? Action { [unowned self] in carryOut($0) }
        runners[order.action] = runner
        return runner.execute(Job(run: run, keys: keys, author: author)).asSingle().catch { [busy = busy(run.action)] in
            guard case ActionError.underlyingError(let cause) = $0 else { throw busy }
            throw cause
        }
    }

    /// Its keys with those values filled in, unless it is running.
    func keys(for order: ActionOrder) throws(HTTPError) -> ActionDefinition.Keys {
        guard let definition = self[order.action] else { throw Self.absence(of: order.action) }
        if let lacking = definition.parameters.subtracting(order.values.keys).min() {
            throw HTTPError(400, #"The action needs $\#(lacking); name a widget that offers it, as {"widget": ID}."#)
        }
        guard ledger.latest(of: order.action)?.state != .running else { throw busy(order.action) }
        do {
            return try definition.template.filled(with: order.values)
        } catch {
            throw HTTPError(400, redactor.redact("\(definition.title) cannot run with that value: \(error)."))
        }
    }

    private func carryOut(_ job: Job) -> Single<ActionRun> {
        ledger.claim(job.run).flatMap { [self] isClaimed in
            guard isClaimed else { throw busy(job.run.action) }
            // Recorded first, since the action may well be one that stops this server.
            return job.author.recording(.just(())) { Deed(.action, job.run.action, detail: job.run.summary) }
        }
        .flatMap { [self] in perform(job) }
        .flatMap { [self] run in
            log.info("The action \(run.action) has \(run.state.rawValue).")
            // What a program prints stays out of the audit log.
            let kind: Deed.Kind = run.state == .succeeded ? .actionSucceeded : .actionFailed
            return job.author.recording(.just(())) { Deed(kind, run.action, detail: run.summary) }
                .flatMap { [ledger] in ledger.finish(run) }.map { run }
        }
    }

    private func perform(_ job: Job) -> Single<ActionRun> {
        var context = context
        (context.timeout, context.runID) = (job.keys.timeout, job.run.id)
        return job.keys.performer.perform(in: context).map { (ActionRun.State.succeeded, $0) }
            .catch { .just((.failed, "\($0)")) }
            .map { [redactor, clock = context.clock] state, words in
                var run = job.run
                (run.state, run.ended) = (state, clock.now())
                run.result = words.isEmpty ? nil : redactor.redact(words).cut(to: 400).onOneLine
                return run
            }
    }

    private func busy(_ name: String) -> HTTPError {
        HTTPError(409, "\(self[name]?.title ?? name) is running already.")
    }
}
