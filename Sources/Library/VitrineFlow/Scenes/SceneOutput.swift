import VitrineJSON
import VitrineRx

/// The Outputs of a scene. Readers hold this rather than the scene, so that a slow one keeps no view model running.
package final class OutputSet {
    let stableID: String?
    /// Whether many connections may read it under the same scene id.
    package let isShared: Bool
    package fileprivate(set) var all: [SceneOutput] = []
    /// Counts changes, so that a reader need only remember the last version that it saw.
    package fileprivate(set) var version = 0

    init(stableID: String?, isShared: Bool) {
        self.stableID = stableID
        self.isShared = isShared
    }

    /// The scene's id on the wire, where it is presented under that number.
    package func sceneID(number: Int) -> String { stableID ?? "s\(number)" }
}

/// The newest value of one Output.
package final class SceneOutput {
    /// The elements by which a series grew, for a reader that saw it at `since`.
    package final class Growth {
        package let since: Int
        package let elements: [JSON]
        package let keep: Int
        package var encoded: [UInt8]?

        init(since: Int, elements: [JSON], keep: Int) {
            self.since = since
            self.elements = elements
            self.keep = keep
        }
    }

    /// The ways to send less than its whole value. They are kept apart, since a viewer's own Outputs seldom have any.
    private final class Shortcuts {
        var isSeries = false
        var growth: Growth?
        var packing: Packing?
    }

    package let name: String
    package private(set) var value = JSON.null
    /// Whether other connections tend to have one of their own with the same value, as with a tab bar's.
    package internal(set) var isLikeOthers = false

    /// The set's version at the last change; zero until there is a value.
    package private(set) var changedAt = 0
    /// The wire form, kept by the first reader of a shared scene for all the others.
    package var encoded: [UInt8]?
    private let shortcuts: Shortcuts?

    package var growth: Growth? { shortcuts?.growth }
    package var packing: Packing? { shortcuts?.packing }

    init(name: String, isSeries: Bool, packing: Packing?) {
        self.name = name
        shortcuts = isSeries || packing != nil ? Shortcuts() : nil
        shortcuts?.isSeries = isSeries
        shortcuts?.packing = packing
    }

    /// Returns whether the value is news.
    func update(to new: JSON, at version: Int) -> Bool {
        guard changedAt == 0 || new != value else { return false }
        if shortcuts?.isSeries == true { shortcuts?.growth = growth(to: new.array ?? []) }
        packing?.update(to: new, replacing: changedAt)
        value = new
        changedAt = version
        encoded = nil
        return true
    }

    private func growth(to new: [JSON]) -> Growth? {
        guard let old = value.array, let first = new.first, let start = old.firstIndex(of: first) else { return nil }
        let kept = old[start...]
        guard new.count >= kept.count, new.starts(with: kept) else { return nil }
        return Growth(since: changedAt, elements: Array(new.dropFirst(kept.count)), keep: new.count)
    }
}

extension Scene {
    private static let mostEarlyEffects = 16

    /// Binds state. Every attach gets its newest value, and a slow reader skips to it.
    public func output(_ name: String, _ state: Driver<some Encodable>) {
        bind(state, to: addOutput(name))
    }

    /// Binds state that never changes.
    public func output(_ name: String, constant value: some Encodable) {
        update(addOutput(name), to: value)
    }

    /// Binds an array that mostly grows at its end and shrinks at its start, such as a chart's points. Readers that
    /// keep up get only the new elements.
    public func series(_ name: String, _ state: Driver<[some Encodable]>) {
        bind(state, to: addOutput(name, isSeries: true))
    }

    /// Binds something that happens once, and is delivered once even across a reconnection. The page shows an effect
    /// named `toast` by itself.
    public func effect(_ name: String, _ events: Signal<some Encodable>) {
        events.emit(onNext: { [weak self, dates] in self?.emit(name, value: JSON.output($0, dates)) })
            .disposed(by: disposeBag)
    }

    /// Binds something that happens once and carries no value.
    public func effect(_ name: String, _ events: Signal<Void>) {
        effect(name, events.map { JSON.null })
    }

    func addOutput(_ name: String, isSeries: Bool = false, packing: Packing? = nil) -> SceneOutput {
        let output = SceneOutput(name: name, isSeries: isSeries, packing: packing)
        outputs.all.append(output)
        return output
    }

    private func emit(_ name: String, value: JSON) {
        earlyEffects = earlyEffects.map { $0.suffix(Self.mostEarlyEffects - 1) + [(name, value)] }
        nodes.each { $0.tree?.emit(Effect(scene: $0.id, name: name, value: value)) }
    }

    func bind(_ state: Driver<some Encodable>, to output: SceneOutput) {
        state.drive(onNext: { [weak self] in self?.update(output, to: $0) }).disposed(by: disposeBag)
    }

    func update(_ output: SceneOutput, to value: some Encodable) { update(output, toJSON: JSON.output(value, dates)) }

    func update(_ output: SceneOutput, toJSON value: JSON) {
        guard output.update(to: value, at: outputs.version + 1) else { return }
        outputs.version += 1
        for reader in nodes.readers() { reader.treeNeedsFlush() }
    }
}

extension JSON {
    /// Outputs cannot fail, and a trap would end every viewer's session, so the page is told instead.
    package static func output(_ value: some Encodable, _ dates: DateCoding) -> JSON {
        do {
            return try JSON(encoding: value, dates: dates)
        } catch {
            return ["error": "\(type(of: value)) could not be encoded: \(String(describing: error))"]
        }
    }
}
