import VitrineFormats
import VitrineLoop
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// The options that a source gives a variable, shared by all who have made the same choices before it.
final class OptionList {
    /// Where it keeps which option is ``first``.
    typealias Memory = (get: () -> String?, set: (String) -> Void)

    /// The last that could be read. Nil until there have been any.
    private(set) var options: VariableOptions?
    /// The option to choose if nothing names one. It stays for as long as it is offered, whatever comes before it.
    var first: String? { memory.get().flatMap { options?[$0]?.value } ?? options?.values.first }
    let changes = PublishRelay<Void>()

    private let lease: Lease<LiveSource>
    private let memory: Memory
    private var fault: String?
    /// How many values have arrived, and how many of them have been read or passed over.
    private var (arrived, read) = (0, 0)
    private var isCatchingUp = false
    private let disposeBag = DisposeBag()

    init(source lease: Lease<LiveSource>, reader: OptionReader, zone: Zone, lane: WorkLane, memory: Memory) {
        (self.lease, self.memory) = (lease, memory)
        let (source, traits) = (lease.value, lease.value.definition.traits)
        let values = source.readings.filter { $0.value != nil }.distinctUntilChanged { $0.repeats($1) }
        // A partial answer would take away options that are still there.
        values.filter { [weak self] in $0.warning == nil || self?.options == nil }
            .map { [weak self] reading -> Single<(Result<VariableOptions, any Error>, Int)> in
                let read: @Sendable () -> Result<VariableOptions, any Error> = {
                    Result { VariableOptions(try reader.options(in: reading, traits: traits, zone: zone)) }
                }
                let isQuick = reading.isSmall && !reader.hasPattern
                self?.arrived += 1
                let result = isQuick ? .just(read()) : lane.run(isLarge: reading.value?.isLarge == true, read)
                return result.map { [count = self?.arrived ?? 0] in ($0, count) }
            }
            .runningLatestInTurn().subscribe(with: self) { $0.accept($1.0, upTo: $1.1) }.disposed(by: disposeBag)
        source.readings.map { $0.error ?? $0.warning }.distinctUntilChanged()
            .subscribe(with: self) { list, _ in list.changes.accept(()) }.disposed(by: disposeBag)
        source.isCatchingUp.subscribe(with: self) { list, isCatchingUp in
            list.isCatchingUp = isCatchingUp
            list.changes.accept(())
        }
        .disposed(by: disposeBag)
    }

    var source: LiveSource { lease.value }

    /// Why there are no options, or none newer.
    var failure: String? { source.reading.error ?? fault ?? source.reading.warning }

    /// Whether newer options are on their way, after a time in which nobody wanted any.
    var isAwaited: Bool { isCatchingUp || read < arrived }

    private func accept(_ result: Result<VariableOptions, any Error>, upTo count: Int) {
        read = count
        switch result {
        case .success(let new):
            fault = nil
            if new.items != options?.items { options = new }
            if let first, first != memory.get() { memory.set(first) }
        case .failure(let error): fault = source.redactor.redact("\(error)").cut()
        }
        changes.accept(())
    }
}
