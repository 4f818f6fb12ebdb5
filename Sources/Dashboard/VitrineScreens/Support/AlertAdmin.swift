import VitrineAccess
import VitrineAlerts
import VitrineJSON
import VitrineRx
import VitrineSupport

/// What one admin does about alerts, from a page or through the API. All of it is recorded.
package struct AlertAdmin {
    let alerting: Alerting

    private let author: Author

    package init(_ author: Author, alerting: Alerting) { (self.author, self.alerting) = (author, alerting) }

    package func acknowledge(alert id: String) -> Single<Void> {
        recording(alerting.acknowledge(alert: id, by: author.name), of: open { $0.id == id })
    }

    /// Nil if that widget has no open alert.
    package func acknowledge(widget id: String) -> Single<Void>? {
        alerting.acknowledge(widget: id, by: author.name).map { recording($0, of: open { $0.subject.widget == id }) }
    }

    /// Nil if none is waiting for it.
    func acknowledgeAll() -> Single<Void>? {
        alerting.acknowledgeAll(by: author.name).map { recording($0, of: open { $0.state == .raised }) }
    }

    package func silence(_ order: JSON) -> Single<JSON> {
        author.recording(alerting.silence(order, by: author.name)) { silence in
            let words = ["For \(order["for"]?.string ?? "")", silence["reason"]?.string].compactMap(\.self)
            let widgets = silence["widgets"]?.array?.compactMap(\.string) ?? []
            return Deed(.silence, widgets.joined(separator: ", "), detail: words.joined(separator: ": "))
        }
    }

    package func endSilence(_ id: String) -> Single<Void> {
        let widgets = alerting.silences.active.first { $0.id == id }?.widgets.joined(separator: ", ")
        return author.recording(alerting.silences.end(id)) { Deed(.silenceEnded, widgets) }
    }

    private func open(where isMeant: (Alert) -> Bool) -> [Alert] { alerting.alerts.open.map(\.alert).filter(isMeant) }

    private func recording(_ work: Single<Void>, of alerts: [Alert]) -> Single<Void> {
        let widgets = alerts.map(\.subject.widget).uniqued().joined(separator: ", ")
        return author.recording(work) {
            Deed(.acknowledge, widgets, detail: alerts.only?.headline ?? "\(alerts.count) alerts")
        }
    }
}
