import VitrineConfig
import VitrineGrafana
import VitrineSupport

/// What one dashboard has become.
package struct Import {
    package let id: String
    package let text: DashboardText
    package private(set) var board: ImportedBoard
    /// Why the latest text is not what is shown.
    package private(set) var failure: String?
    /// The text that is shown. Nil if the board only says why it has none.
    package private(set) var shown: [UInt8]?
    private var translator: BoardTranslator
    private let allowedGroups: Set<String>?

    init(_ text: DashboardText, id: String, settings: GrafanaSettings) {
        (self.id, self.text, failure) = (id, text, text.failure)
        allowedGroups = settings.allowedGroups(for: text)
        board = ImportedBoard(id: id, failure: "")
        translator = BoardTranslator(id: id, servers: settings.servers)
        translator.amendments = Dictionary(settings.widgets.map { ($0.name, $0.value) }) { $1 }
        translate()
    }

    /// Its board's, with who may see that, also while it only says why it is empty.
    var keys: DraftKeys { board.keys.adding(["allow": allowedGroups?.sorted()]) }

    var isStranger: Bool { text.isIncidental && shown == nil && failure == Dashboard.stranger.description }

    /// Makes it again without the parts that the configuration has refused. Tells whether any of them is new.
    mutating func withdraw(_ problems: [ConfigProblem]) -> Bool {
        let before = translator.refusals.count
        for problem in problems {
            guard let part = problem.position.part, part.prefix(while: { $0 != " " }) == id else { continue }
            translator.refusals[part] = translator.refusals[part] ?? problem.message
        }
        guard translator.refusals.count > before else { return false }
        translate()
        return true
    }

    private mutating func translate() {
        // Viewers are not told where the file lies.
        let name = text.origin.split(separator: "/").last ?? ""
        if failure == nil, let bytes = text.bytes {
            do {
                (board, shown) = (try translator.board(of: Dashboard(bytes: bytes)), bytes)
                return
            } catch {
                (failure, translator.refusals) = (error.description, [:])
            }
        }
        let sentence =
            failure.map { "\(name) cannot be used: \($0.hasSuffix(".") ? $0 : $0 + ".")" } ?? "Waiting for \(name)."
        translator.notice = failure == nil ? nil : sentence + " This is its last good version."
        let earlier = text.lastGood.flatMap { try? translator.board(of: Dashboard(bytes: $0)) }
        (board, shown) = (earlier ?? ImportedBoard(id: id, failure: sentence), earlier == nil ? nil : text.lastGood)
    }

    /// One line for each thing that is left out, with the file and the place.
    package var report: [String] {
        [failure.map { "\(text.origin): \($0)" }].compactMap(\.self)
            + board.omissions.map {
                let subject = $0.subject.map { " (\($0.cut(to: 80)))" } ?? ""
                return "\(text.origin): \($0.place)\(subject): not carried over: \($0.text)".escaping("\r\n\u{1B}") {
                    _ in " "
                }
            }
    }
}

extension [Import] {
    /// Such as "2 dashboards; 61 of 63 panels are whole".
    package var summary: String {
        let (whole, all) = (map(\.board.wholeCount).reduce(0, +), map(\.board.widgetIDs.count).reduce(0, +))
        let loaded = count { $0.shown != nil }
        return "\(loaded) dashboard\(loaded == 1 ? "" : "s"); \(whole) of \(all) panels are whole"
    }
}
