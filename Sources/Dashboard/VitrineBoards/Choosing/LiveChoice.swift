import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// Keeps one choice resolved as options come and go. It is the only place where a variable gets its value.
final class LiveChoice {
    private final class Hold {
        let lease: Lease<OptionList>
        let following: DisposeBag
        var demand: DisposeBag?

        init(_ lease: Lease<OptionList>, onChange: @escaping () -> Void) {
            (self.lease, following) = (lease, DisposeBag(disposing: lease.value.changes.subscribe(onNext: onChange)))
        }
    }

    /// How often a range that does not end now is worked out anew, as yesterday has to be at midnight.
    private static let rangeReview = Duration.seconds(60)

    /// Replays the current one.
    var resolved: Observable<ResolvedChoice> { relay.asObservable() }
    /// Set it to follow a reload.
    var board: BoardVariables { didSet { reviewRange(isForced: true) } }

    private let asked: BoardChoice
    private let isStrict: Bool
    private let lists: OptionLists
    private let relay = BehaviorRelay(value: ResolvedChoice())
    /// With no variables yet.
    private var ranged = ResolvedChoice()
    private var holds: [String: Hold] = [:]
    private var demand = 0
    private var pending: DisposeBag?
    private let timer = SerialDisposable()

    /// With `isStrict`, a value that is not on offer gives way to nothing, rather than to the default.
    init(_ asked: BoardChoice, isStrict: Bool, on board: BoardVariables, lists: OptionLists) {
        (self.asked, self.isStrict, self.board, self.lists) = (asked, isStrict, board, lists)
        reviewRange(isForced: true)
    }

    deinit { timer.dispose() }

    /// Has its variables' sources fetched until the result is disposed.
    func keepFresh() -> any Disposable {
        demand += 1
        if demand == 1 || pending != nil { resolve(isForced: false) }
        return Disposables.create { [weak self] in
            guard let self else { return }
            demand -= 1
            if demand == 0 { for hold in holds.values { hold.demand = nil } }
        }
    }

    private func reviewRange(isForced: Bool) {
        let (now, before) = (lists.clock.now(), ranged.range)
        ranged = ResolvedChoice(range: board.defaultRange?.pinned(at: now))
        ranged.otherRefusals = asked.values.keys.filter { !board.names.contains($0) }.sorted().prefix(3)
            .map { "This board has no variable \(Suggestion.quoted($0))" }
        if let usual = board.defaultRange, (asked.from ?? usual.from, asked.to ?? usual.to) != (usual.from, usual.to) {
            do {
                let range = try TimeRange(from: asked.from ?? usual.from, to: asked.to ?? "now", in: board.zone)
                try range.checkOrder(at: now)
                (ranged.range, ranged.hasDefaultRange) = (range.pinned(at: now), false)
            } catch {
                ranged.otherRefusals.append("\(error)")
            }
        }
        timer.disposable =
            ranged.range?.endsNow != false
            ? Disposables.create()
            : lists.clock.scheduler.schedule(after: Self.rangeReview) { [weak self] in
                self?.reviewRange(isForced: false)
            }
        resolve(isForced: isForced || ranged.range != before)
    }

    /// Options may change while a widget is being made from the last result, so they wait for a turn of their own.
    private func resolveSoon() {
        guard pending == nil else { return }
        let turn = lists.clock.scheduler.schedule(after: .zero) { [weak self] in self?.resolve(isForced: false) }
        pending = DisposeBag(disposing: turn)
    }

    private func resolve(isForced: Bool) {
        pending = nil
        let (previous, next) = (holds, resolution())
        guard isForced || !next.variables.elementsEqual(relay.value.variables, by: looksAlike) else { return }
        withExtendedLifetime(previous) { relay.accept(next) }
    }

    private func resolution() -> ResolvedChoice {
        var (next, used) = (ranged, [String: Hold]())
        for entry in board.inOrder {
            var variable = ChosenVariable(name: entry.name, definition: entry.value.value)
            let asked = asked.values[entry.name] ?? []
            if let options = variable.definition.fixedOptions {
                variable.choose(asked, among: options, first: options.values.first, isStrict: isStrict)
                if variable.definition.isInterval { settleInterval(of: &variable) }
            } else if let hold = hold(for: &variable, by: entry.value, after: next) {
                used[entry.name] = hold
                if demand > 0, hold.demand == nil {
                    hold.demand = DisposeBag(disposing: hold.lease.value.source.keepFresh())
                }
                let list = hold.lease.value
                (variable.source, variable.failure, variable.isAwaited) = (list.source, list.failure, list.isAwaited)
                if let options = list.options {
                    variable.choose(asked, among: options, first: list.first, isStrict: isStrict)
                    variable.value?.parents = board.dependencies[entry.name] ?? []
                }
            }
            if variable.options == nil, let trouble = variable.trouble { variable.obstacle = trouble }
            next.variables.append(variable)
        }
        holds = used
        next.variables = board.names.compactMap { next[$0] }
        return next
    }

    /// Nil if its source cannot be made from the variables before it, and then `variable` says why.
    private func hold(
        for variable: inout ChosenVariable, by template: Templated<VariableDefinition>, after earlier: ResolvedChoice
    )
        -> Hold?
    {
        let needed = board.dependencies[variable.name] ?? []
        if let lacking = earlier.variables.first(where: { needed.contains($0.name) && $0.value == nil }) {
            (variable.obstacle, variable.source) = (lacking.obstacle, lacking.source)
            return nil
        }
        do {
            let values = earlier.values
            let filled = try template.filled(with: values)
            guard let reference = filled.source else { return nil }
            let source = try board.sources.definition(of: reference, with: values)
            let lease = lists.list(
                of: filled, from: earlier.range.map { source.following($0, asSeries: false) } ?? source, in: board.zone,
                defaultName: asked.isEmpty ? "\(board.boardID)$\(variable.name)" : nil)
            if let hold = holds[variable.name], hold.lease === lease { return hold }
            return Hold(lease) { [weak self] in self?.resolveSoon() }
        } catch {
            variable.failure = "\(error)"
            return nil
        }
    }

    private func settleInterval(of variable: inout ChosenVariable) {
        guard variable.chosen == [VariableDefinition.automaticInterval] else { return }
        let length = ranged.range?.length(at: lists.clock.now()) ?? .seconds(3600)
        variable.value = VariableValue([variable.definition.interval(for: length).written])
    }
}

/// Whether nothing that anyone sees of a variable has changed, between two reloads.
private func looksAlike(_ left: ChosenVariable, _ right: ChosenVariable) -> Bool {
    (left.chosen, left.value, left.failure, left.isAwaited) == (
        right.chosen, right.value, right.failure, right.isAwaited
    )
        && (left.obstacle, left.refusal) == (right.obstacle, right.refusal) && left.options === right.options
        && left.source === right.source
}
