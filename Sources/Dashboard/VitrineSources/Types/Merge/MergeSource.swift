import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: merge`
struct MergeSource: CompositeSource {
    /// How long the others wait for one that has yet to answer.
    private static let grace = Duration.seconds(1)

    let memberNames: [Located<String>]

    init(_ keys: ConfigKeys) {
        let names = ConfigValue.list(of: .located(.identifier)).validated("name from 1 to 100 sources") {
            (1...100).contains($0.count)
        }
        memberNames = keys.required("sources", names, "The names of the sources whose rows it has.")
        keys.requireUnique(memberNames, called: "source")
    }

    func updates(from sources: [LiveSource], in context: SourceContext) -> Observable<Single<Reading>> {
        .create { observer in
            // A Retry opens this stream again, and is meant for them.
            for source in sources where source.reading.error != nil { source.refresh() }
            let demands = sources.map { $0.keepFresh() }
            let members = zip(memberNames, sources).map { name, source in
                Observable.combineLatest(source.readings, source.isCatchingUp) { reading, isCatchingUp in
                    MergedRows.Member(
                        name: name.value, reading: reading, isAwaited: isCatchingUp, ages: source.staleAfter != nil)
                }
            }
            let patience = context.fetchesOnce ? context.timeout + .seconds(0.5) : Self.grace
            let isOutOfPatience = context.after(patience).map { true }.startWith(false)
            let updates = Observable.combineLatest(Observable.combineLatest(members), isOutOfPatience) { ($0, $1) }
                .filter { members, isOutOfPatience in
                    members.allSatisfy(\.hasAnswered) || isOutOfPatience && members.contains { $0.reading.value != nil }
                }
                .map { members, _ in
                    let isLarge = members.contains { $0.reading.value?.isLarge == true }
                    return context.offload(size: isLarge ? .max : 0) { [zone = context.zone] in
                        try MergedRows(members, in: zone()).reading
                    }
                }
            return Disposables.create(demands + [updates.subscribe(observer)])
        }
    }
}
