import VitrineFormats
import VitrineJSON
import VitrineSupport

/// What one delivery says: a change to one alert, or for people, all the changes that came together.
public struct Notice: Sendable {
    /// The wall that it comes from.
    public struct Origin: Sendable {
        /// The wall's.
        public let title: String
        /// The wall's address, without a final slash.
        public let url: String
        let zone: Zone

        package init(title: String, url: String, zone: Zone) { (self.title, self.url, self.zone) = (title, url, zone) }
    }

    /// The same each time that it is sent.
    public let id: String
    /// Where it comes from.
    public let origin: Origin

    private let first: AlertChange
    /// The last of each alert, the most pressing first.
    private let latest: [AlertChange]
    private var isTest = false

    init(_ first: AlertChange, and others: some Collection<AlertChange>, from origin: Origin) {
        (self.first, self.origin) = (first, origin)
        id = first.id + (others.reversed().first.map { "-\($0.number)" } ?? "")
        latest = ([first] + others).reversed().uniqued(by: \.alert.id).sorted {
            ($0.alert.urgency, $1.number) > ($1.alert.urgency, $0.number)
        }
    }

    /// One that is about no fault.
    package init(testing origin: Origin, at now: Timestamp) {
        let fault = Alert.Fault(
            reason: .warning, title: "A test from \(origin.title)", value: nil, valueText: nil,
            detail: "This is a test, and nothing is wrong.")
        let alert = Alert(
            id: "test-\(now)", subject: .init(widget: "test", row: nil), route: "/alerts", about: "test", fault: fault,
            worst: .warning, since: now)
        self.init(AlertChange(.raised, alert), and: [], from: origin)
        isTest = true
    }

    /// For a program: the alert, with the notice's id and what has changed.
    public var json: JSONObject {
        var json = first.alert.json(baseURL: origin.url)
        (json["change"], json["delivery"]) = (.string(first.kind.rawValue), .string(id))
        return json
    }

    /// That of its most pressing alert.
    public var urgency: Urgency { latest.first?.alert.urgency ?? .ended }

    /// The board, or the Alerts tab if it is about several.
    public var url: String { origin.url + (Set(latest.map(\.alert.route)).only ?? "/alerts") }

    /// One line, of some hundred bytes at most.
    public var title: String {
        guard latest.count > 1 else { return latest.map(headline).joined() }
        let counts = Urgency.allCases.reversed().compactMap { urgency -> String? in
            let count = latest.count { $0.alert.urgency == urgency }
            return count == 0 ? nil : "\(count) \(urgency.word)"
        }
        return "\(origin.title.cut(to: 80)): \(counts.joined(separator: ", "))".onOneLine
    }

    /// The lines below the title, as many whole ones as fit in `limit` bytes once `escape` has been applied.
    public func text(limit: Int, escape: (String) -> String = { $0 }) -> String {
        guard latest.count > 1 else {
            return latest.flatMap(facts).map { escape($0.onOneLine) }.joined(separator: "\n").cut(to: limit - 3)
        }
        var (lines, room) = ([String](), limit - "…and 100000 more.".utf8.count)
        for change in latest {
            let line = escape((["• \(headline(of: change))."] + facts(of: change)).joined(separator: " ").onOneLine)
            room -= line.utf8.count + 1
            guard room >= 0 else { break }
            lines.append(line)
        }
        let more = latest.count - lines.count
        return (lines + (more > 0 ? ["…and \(more) more."] : [])).joined(separator: "\n")
    }

    private func headline(of change: AlertChange) -> String {
        if isTest { return change.alert.fault.title.onOneLine }
        return (([.reminded: "Still open: ", .eased: "Improved: "][change.kind] ?? "") + change.alert.headline)
            .onOneLine
    }

    private func facts(of change: AlertChange) -> [String] {
        let alert = change.alert
        let clock = DateText.iso(alert.since + origin.zone.offset(at: alert.since)).prefix(16).replacing("T", with: " ")
        let time = clock + (origin.zone.name == "local" ? "" : " \(origin.zone.name)")
        guard alert.state != .raised else { return [alert.fault.detail, "Since \(time)."].compactMap(\.self) }
        return [alert.ending, alert.cause, "It began at \(time)."].compactMap(\.self)
    }
}

/// How much an alert should disturb someone.
public enum Urgency: Comparable, CaseIterable, Sendable {
    case ended, acknowledged, warning, critical

    fileprivate var word: String {
        switch self {
        case .ended: "resolved"
        case .acknowledged: "acknowledged"
        case .warning: "at warning"
        case .critical: "critical"
        }
    }
}

extension Alert {
    fileprivate var urgency: Urgency {
        switch state {
        case .raised: fault.reason.isGrave ? .critical : .warning
        case .acknowledged: .acknowledged
        case .resolved: .ended
        }
    }
}
