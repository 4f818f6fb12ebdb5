import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSupport

/// `type: sql`
struct SQLSource: RangedSource {
    let ownRange: Duration?
    let keyThatNeedsRange: Located<String>?
    private let address: DatabaseAddress
    private let statement: SQLStatement
    private let timezone: String?
    private let mostRows: Int
    private var followed: (range: TimeRange, asSeries: Bool)?

    var traits: SourceTraits {
        SourceTraits {
            ($0.followsRange, $0.plotsRange) = (followed != nil, followed?.asSeries == true)
            ($0.dependsOnRangeLength, $0.ownRange) = (followed != nil, ownRange)
        }
    }

    init(_ keys: ConfigKeys) {
        address = DatabaseAddress(keys)
        let query = keys.required("query", .located(.statement(in: address.dialect)), "One statement that gives rows.")
        statement = query.value
        ownRange = keys.optional("range", .duration, "How far back $__from lies. Without it, the board's range.")
        keyThatNeedsRange = statement.usesRange && !keys.has("range") ? query.map { _ in "$__from" } : nil
        timezone = keys.optional("timezone", .timezone, "The zone of the times that are stored without one.")
        mostRows =
            keys.optional("max-rows", .integer(in: 1...500_000), "More rows are an error. The default is 100000.")
            ?? 100_000
        if ownRange != nil, !statement.usesRange { keys.reject("range", "the query has neither $__from nor $__to") }
    }

    func following(_ range: TimeRange, asSeries: Bool) -> Self? {
        guard statement.usesRange, ownRange == nil else { return nil }
        var source = self
        source.followed = (range, asSeries)
        return source
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        let pool = context.share(address) { ConnectionPool(to: address, services: context.services) }
        return .deferred {
            if let server = address.server, address.socket == nil { try context.client.checkContact(with: server) }
            let range = followed?.range ?? ownRange.map { TimeRange(last: $0, in: .utc) }
            let bounds = range?.bounds(at: context.now())
            let (text, parameters) = try statement.bound(to: bounds)
            return pool.value.run(in: context) { [timezone, mostRows, wallZone = context.zone] in
                SQLQuery(
                    text: text, parameters: parameters, zone: timezone.flatMap(Zone.init(named:)), wallZone: wallZone,
                    mostRows: mostRows)
            }
        }
    }
}
