import VitrineAlerts
import VitrineBoards
import VitrineRx
import VitrineSources

/// What came of trying one source, notifier or dashboard's address.
struct Trial {
    enum Outcome: String {
        case failed
        /// One try cannot tell, as with a heartbeat.
        case unknown
        case ok
    }

    let kind: String
    let name: String
    let outcome: Outcome
    var cause = ""

    /// They run together, as far as a server would let them.
    static func all(of loaded: LoadedConfiguration, _ invocation: Invocation) throws -> [Trial] {
        let (fetcher, wall) = (SourceFetcher(loaded, invocation), loaded.value.wall)
        let context = NotifierContext(invocation, client: fetcher.client, loop: fetcher.loop)
        let sources = wall.fetchableSources.map { name, label in
            trial(of: "source", label, fetcher.fetch(name).map { try judge($0, by: wall.sources[name]?.traits) })
        }
        let dashboards = (loaded.value.grafana?.remotes ?? []).map {
            trial(of: "dashboard", $0.id, fetcher.fetch($0.source).map { _ in })
        }
        let notifiers = loaded.value.alerts.notifiers.map { entry in
            let advice = "Only a real message can tell: run `vitrine notify \(entry.name)`."
            let reaching = entry.value.reach(in: context, redactor: loaded.redactor)
            return trial(of: "notifier", entry.name, reaching ?? .error(SourceError(inconclusive: advice)))
        }
        return try fetcher.loop.wait(for: Single.zip(sources + dashboards + notifiers))
    }

    private static func trial(of kind: String, _ name: String, _ attempt: Single<Void>) -> Single<Trial> {
        attempt.map { Trial(kind: kind, name: name, outcome: .ok) }.catch { error in
            let outcome: Outcome = (error as? SourceError)?.isInconclusive == true ? .unknown : .failed
            return .just(Trial(kind: kind, name: name, outcome: outcome, cause: "\(error)"))
        }
    }

    /// To a check, a target that is down is a value like any other.
    private static func judge(_ reading: Reading, by traits: SourceTraits?) throws {
        if reading.isSample { throw SourceError(inconclusive: "--offline refuses it, so its sample is shown.") }
        if let warning = reading.warning { throw SourceError("Its answer is partial: \(warning)") }
        if traits?.series(in: reading.value)?.isEmpty == true {
            throw SourceError(inconclusive: "It answered with no series. If it should have some, a name is misspelt.")
        }
        guard let field = traits?.levelField, reading.value?[field] == false else { return }
        throw SourceError(reading.value?["detail"]?.string ?? "It is down.")
    }
}

extension [Trial] {
    /// Of all that did not go well. A server that is down fails all its queries alike, so many share a row.
    var table: String? {
        let troubled = [Trial.Outcome.failed, .unknown].flatMap { outcome in filter { $0.outcome == outcome } }
        var groups = Dictionary(grouping: troubled, by: \.cause)
        let rows = troubled.compactMap { trial -> [String]? in
            guard let alike = groups[trial.cause] else { return nil }
            guard alike.count > 10 else { return [trial.outcome.rawValue, trial.kind, trial.name, trial.cause] }
            groups[trial.cause] = nil
            return [trial.outcome.rawValue, trial.kind, "\(trial.name) and \(alike.count - 1) more", trial.cause]
        }
        return rows.isEmpty ? nil : Console.table(["RESULT", "KIND", "NAME", "CAUSE"], rows)
    }

    var summary: String {
        isEmpty ? "It has no source or notifier to try." : "\(count { $0.outcome == .ok }) of \(count) answered."
    }
}
