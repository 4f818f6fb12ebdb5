import VitrineFormats

/// One connection of any dialect. Every call blocks, and one thread has it at a time. After an error it is of no more use.
/// The pool sees to that, which the compiler cannot check of a C handle.
protocol DatabaseConnection: AnyObject, Sendable {
    init(to address: DatabaseAddress, environment: [String: String], by deadline: QueryDeadline) throws

    /// Whether it is worth keeping for the next query.
    var isReusable: Bool { get }

    /// Makes the session read-only, with a limit on time that holds even if this server goes away.
    func begin(_ query: SQLQuery, limit: Duration, by deadline: QueryDeadline) throws
    func rows(of query: SQLQuery, by deadline: QueryDeadline) throws -> ResultRows
}

struct SQLQuery: Sendable {
    let text: String
    let parameters: [SQLParameter]
    /// That of times without one, if the source names it.
    let zone: Zone?
    let wallZone: @Sendable () -> Zone
    let mostRows: Int

    /// Call it once the database has read the statement, and before that runs.
    func check(columnCount: Int, parameterCount: Int) throws(SourceError) {
        guard columnCount > 0 else {
            throw SourceError("A source is read-only: its \"query\" has to give rows, as SELECT does.")
        }
        guard parameterCount == parameters.count else {
            throw SourceError("The query has a parameter that is no variable of the board. Check the names after $.")
        }
    }
}

extension SourceError {
    /// A database's own words, and what to change.
    init(_ speaker: String, says words: String, advice: String? = nil) {
        let sentence = words.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        self.init("\(speaker) says: \(sentence)\(sentence.last == "." ? "" : ".")" + (advice.map { " \($0)" } ?? ""))
    }
}
