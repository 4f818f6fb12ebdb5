import Testing
import VitrineJSON
import VitrinePropertyTestSupport

@testable import VitrineAlerts
@testable import VitrineScreens

/// Random runs of values, reloads, silences, acknowledgements, outages of the receiver and restarts.
@Suite struct AlertProperties {
    static let rows = ["web", "db", "cache"]

    static func widgets(_ random: inout SeededGenerator) -> [String] {
        ["id: a, type: status", "id: b, type: number, warning: 50, critical: 100"].compactMap { widget in
            let keys = [
                random.pick(["notify: hook", "takeover: true", "notify: [hook, phone], takeover: true"]),
                random.pick(["", ", for: 20s"]), random.pick(["", ", notify-on: warning"]),
                random.pick(["", ", remind: 2m"]),
                random.pick(["", ", stale-after: 3m"]), random.pick(["", ", title: Other"]),
            ]
            return random.number(below: 8) == 0 ? nil : widget + ", " + keys.joined()
        }
    }

    @Test(arguments: 0..<40 as Range<UInt64>)
    func eachRaisedAlertIsResolvedExactlyOnce(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let pager = try Pager()
        try pager.configure(Self.widgets(&random))
        for _ in 0..<80 {
            try step(pager, &random)
            let subjects = pager.open.map(\.subject)
            #expect(Set(subjects).count == subjects.count)
        }
        pager.hookReply.status = 200
        for _ in 0..<8 {
            pager.report(down: [], among: Self.rows)
            pager.push(0, to: "b", thenWait: 60)
        }
        #expect(pager.open.isEmpty && pager.status?.waiting == 0 && pager.test.app.takeovers.alerts.value.isEmpty)

        let changes = pager.test.app.alerting.journal.ledger.changes
        #expect(!changes.isEmpty && changes.map(\.number) == Array(1...max(changes.count, 1)))
        for kinds in Dictionary(grouping: changes, by: \.alert.id).values.map({ $0.map(\.kind) }) {
            #expect(kinds.first == .raised && kinds.last == .resolved)
            #expect(kinds.count { $0 == .raised || $0 == .resolved } == 2)
        }
        // The webhook got just what was meant for it, once and in order, and no end without its start.
        #expect(
            pager.hook.map { $0["delivery"]?.string } == changes.filter { $0.recipients.contains("hook") }.map(\.id))
        for states in Dictionary(grouping: pager.hook, by: { $0["id"] }).values.map({ JSON.array($0).each("state") }) {
            #expect(states.first != "resolved" && states.last == "resolved" && states.count { $0 == "resolved" } == 1)
        }
        #expect(pager.hook.allSatisfy { $0["silenced"] == false || $0["state"] == "resolved" })
    }

    private func step(_ pager: Pager, _ random: inout SeededGenerator) throws {
        let alerting = pager.test.app.alerting
        switch random.number(below: 14) {
        case 0...2:
            let checks = Self.rows.filter { _ in random.number(below: 6) > 0 }.map {
                ["name": .string($0), "status": random.pick(["up", "up", "down", "degraded", "puzzling"])] as JSON
            }
            pager.push(["checks": .array(checks)])
        case 3...5: pager.push(["value": random.pick([0, 0, 60, 150, "n/a", nil])], to: "b")
        case 6: try pager.configure(Self.widgets(&random))
        case 7: try pager.restart(after: .seconds(random.pick([0, 30, 900])))
        case 8: try pager.silence(["widgets": random.pick(["a", "b", "*"]), "for": random.pick(["10s", "3m"])])
        case 9: try alerting.silences.active.first.map { try pager.test.result(of: alerting.silences.end($0.id)) }
        case 10: try alerting.acknowledge(widget: random.pick(["a", "b"]), by: "ada").map(pager.test.result)
        case 11: pager.hookReply.status = random.pick([200, 200, 503])
        default: pager.wait(random.pick([1, 3, 25, 70, 200]))
        }
    }

    /// With nothing else going on, a row has an alert exactly if it has been down for long enough.
    @Test(arguments: 0..<20 as Range<UInt64>)
    func anAlertIsOpenOnlyForARealFaultAndForEachOne(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        let pager = try Pager("id: a, type: status, notify: true, for: 20s")
        var (downFor, upFor) = ([String: Int](), [String: Int]())
        var open: Set<String?> = []
        for _ in 0..<60 {
            let (down, seconds) = (
                Self.rows.filter { _ in Bool.random(using: &random) }, random.pick([1, 7, 19, 40, 310])
            )
            pager.report(down: down, among: Self.rows, thenWait: seconds)
            let now = Set(pager.open.map(\.subject.row))
            for row in Self.rows {
                downFor[row] = down.contains(row) ? downFor[row, default: 0] + seconds : 0
                upFor[row] = down.contains(row) ? 0 : upFor[row, default: 0] + seconds
                let (isDue, isOver) = (downFor[row, default: 0] >= 20, upFor[row, default: 0] >= 300)
                if isDue || isOver || !open.contains(row) { #expect(now.contains(row) == isDue) }
                if open.contains(row), upFor[row, default: 0] < 2 { #expect(now.contains(row)) }
            }
            open = now
        }
    }
}
