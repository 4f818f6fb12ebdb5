import VitrineAccess
import VitrineBoards
import VitrineFlow
import VitrineFormats
import VitrineHTTP
import VitrineJSON
import VitrineRx
import VitrineSupport
import VitrineWidgets

/// A request for a share link, checked against what is on the wall.
package struct ShareOrder {
    private static let keys = ["board", "widgets", "expires", "choice", "allowOthers"]
    private static let longestLife = Duration.seconds(36_500 * 86400)

    private(set) var scope: BoardScope
    let expires: Timestamp?
    private let explorer: Explorer?
    private let choice: BoardChoice

    init(_ order: JSON, wall: Wall, now: Timestamp) throws(HTTPError) {
        guard let id = order["board"]?.string else {
            throw HTTPError(400, #"A share link needs a board; send an object such as {"board": "ops"}."#)
        }
        // A misspelt limit would otherwise share more, or for longer, than was meant.
        if let stray = order.object?.keys.first(where: { !Self.keys.contains($0) }) {
            throw Self.unknown("key", stray, among: Self.keys)
        }
        guard let board = wall.boards.first(where: { $0.id == id }) else {
            throw Self.unknown("board", id, among: wall.boards.map(\.id))
        }
        let known = board.explorer?.widgetIDs ?? wall.widgets.filter { $0.context.boardID == id }.map(\.id)
        scope = BoardScope(board: id, widgets: try Self.widgets(order["widgets"] ?? .null, among: known))
        expires = try Self.expiry(order["expires"] ?? .null, now: now)

        let (choice, allowsOthers) = (order["choice"] ?? .null, order["allowOthers"] ?? .null)
        guard choice.isNull || choice.string != nil, allowsOthers.isNull || allowsOthers.bool != nil else {
            throw HTTPError(
                400, #"choice must be text such as "var-host=a&from=now-1h", and allowOthers true or false."#)
        }
        let query = String(choice.wholeText.trimmingPrefix("?"))
        (explorer, self.choice) = (board.explorer, BoardChoice(query: query))
        // A link that was meant for one customer's figures would otherwise show the default's.
        guard query.isEmpty || explorer != nil && Route(parsing: "/?" + query) == self.choice.added(to: "/") else {
            throw HTTPError(
                400,
                "The board \(id) cannot be given \(Suggestion.quoted(query)); a choice has only var-NAME, from and to.")
        }
        scope.allowsOthers = allowsOthers == true ? true : nil
        scope.isRestricted = VisibleWall(wall, to: .boards([])).shows(board: id) ? nil : true
    }

    /// Its scope with a value for every variable, so that the link stays the same when a default changes.
    func fixedScope() -> Single<BoardScope> {
        guard let explorer else { return .just(scope) }
        return explorer.checkedPlan(for: choice).take(1).asSingle().map { [scope] plan in
            if let lacking = plan.choice.variables.first(where: { $0.value == nil }) {
                throw HTTPError(409, "\(lacking.title) has no value just now, so no link can be fixed to it.")
            }
            var scope = scope
            scope.choice = plan.choice.explicit.isEmpty ? nil : plan.choice.explicit.query
            return scope
        }
    }

    private static func widgets(_ value: JSON, among known: [String]) throws(HTTPError) -> [String]? {
        guard !value.isNull else { return nil }
        guard let ids = value.array?.compactMap(\.string), !ids.isEmpty, ids.count == value.array?.count else {
            throw HTTPError(400, "widgets must list one or more ids; leave it out to share the whole board.")
        }
        let offered = Set(known)
        if let stray = ids.first(where: { !offered.contains($0) }) { throw unknown("widget", stray, among: known) }
        return ids.uniqued()
    }

    private static func expiry(_ value: JSON, now: Timestamp) throws(HTTPError) -> Timestamp? {
        guard !value.isNull else { return nil }
        let written = value.string.flatMap {
            Duration(written: $0).map { now + $0.milliseconds } ?? DateText.milliseconds(parsing: $0)
        }
        guard let time = written ?? value.int, time > now, time <= now + longestLife.milliseconds else {
            throw HTTPError(
                400,
                #"expires must lie ahead: a length such as "7d", a time such as "2040-03-04T09:00:00Z", "#
                    + "or milliseconds since 1970.")
        }
        return time
    }

    private static func unknown(_ kind: String, _ name: String, among known: [String]) -> HTTPError {
        let advice = Suggestion.advice(for: name, among: known, called: kind + "s")
        return HTTPError(400, "Unknown \(kind) \(Suggestion.quoted(name)); \(advice)")
    }
}
