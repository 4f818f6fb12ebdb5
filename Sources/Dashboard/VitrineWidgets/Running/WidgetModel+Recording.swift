import VitrineStore
import VitrineSupport

// What is kept of a widget's past.
extension WidgetModel {
    /// Apart from its own series, which are how much each check was up.
    var latencyHistoryID: String { Self.latencyHistoryID(for: historyID) }

    private static func latencyHistoryID(for id: String) -> String { id + "#latency" }

    func record(_ state: WidgetState) {
        guard isDefault, keepsHistory, !state.reading.isSample, !isOver(state) else { return }
        let (services, id, now) = (context.services, historyID, clock.now())
        for measure in state.presentation?.measures ?? [] where measure.isRecorded {
            guard let value = measure.value, let time = measure.time.map({ min($0, now) }) ?? state.updatedAt else {
                continue
            }
            services.history.record(value, at: time, widget: id, series: measure.series)
        }
        let latencies = latencyHistoryID
        for sample in state.presentation?.checks ?? [] {
            guard let time = sample.time.map({ min($0, now) }) ?? state.updatedAt else { continue }
            services.outages.note(sample, at: time, of: id)
            sample.latency.map { services.history.record($0, at: time, widget: latencies, series: sample.row) }
        }
    }

    package func forgetHistory() {
        Self.forgetHistory(of: historyID, in: context.services)
        historyWasForgotten.accept(())
    }

    package static func forgetHistory(of id: String, in services: WidgetServices) {
        for id in [id, latencyHistoryID(for: id)] { services.history.forget(widget: id) }
        services.outages.forget(widget: id)
    }
}
