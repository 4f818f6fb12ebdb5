import VitrineConfig
import VitrineJSON

/// Boards for the well-known metrics that a Prometheus has, so that none of their cards is empty.
struct PrometheusBoards {
    /// A card, and the metric without which it is left out.
    private struct Card {
        let metric: String
        let title: String
        let query: String
        var legend: String? = "{{instance}}"
        let keys: DraftKeys
    }

    private static let anchor = "prometheus"
    private static let target = "{{job}} {{instance}}"
    private static let disks = #"fstype!~"tmpfs|ramfs|squashfs|overlay|erofs|iso9660""#
    private static let links = #"device!~"lo|veth.*|br-.*|docker.*""#

    private static let boards: [(title: String, cards: [Card])] = [
        (
            "Targets",
            [
                Card(
                    metric: "up", title: "Scraping", query: "up", legend: target,
                    keys: ["type": "status", "size": "3x2"]),
                Card(
                    metric: "up", title: "Down", query: "sum(1 - up)", legend: nil,
                    keys: ["type": "number", "critical": "> 0"]),
                Card(metric: "up", title: "Up", query: "sum(up)", legend: nil, keys: ["type": "number"]),
                Card(
                    metric: "probe_success", title: "Probes", query: "probe_success", legend: target,
                    keys: ["type": "status", "size": "4x2"]),
                Card(
                    metric: "process_cpu_seconds_total", title: "CPU",
                    query: "rate(process_cpu_seconds_total[$__rate_interval])", legend: target,
                    keys: chart("percentunit")),
                Card(
                    metric: "process_resident_memory_bytes", title: "Memory", query: "process_resident_memory_bytes",
                    legend: target, keys: chart("bytes")),
                Card(
                    metric: "scrape_duration_seconds", title: "Time to scrape", query: "scrape_duration_seconds",
                    legend: target,
                    keys: chart("seconds")),
                Card(
                    metric: "scrape_samples_scraped", title: "Samples in a scrape", query: "scrape_samples_scraped",
                    legend: target,
                    keys: chart("short")),
            ]
        ),
        (
            "Hosts",
            [
                Card(
                    metric: "node_cpu_seconds_total", title: "CPU",
                    query:
                        #"100 * sum by (instance) (rate(node_cpu_seconds_total{mode!~"idle|iowait"}[$__rate_interval]))"#
                        + " / sum by (instance) (rate(node_cpu_seconds_total[$__rate_interval]))",
                    keys: chart("percent")),
                Card(
                    metric: "node_memory_MemAvailable_bytes", title: "Memory in use",
                    query: "100 * (1 - node_memory_MemAvailable_bytes / node_memory_MemTotal_bytes)",
                    keys: chart("percent").adding(["max": 100, "warning": "> 90"])),
                Card(
                    metric: "node_filesystem_size_bytes", title: "Disks in use",
                    // As df counts it, without the blocks that are kept for root.
                    query: "100 * (1 - node_filesystem_avail_bytes{\(disks)} / (node_filesystem_size_bytes"
                        + " - node_filesystem_free_bytes + node_filesystem_avail_bytes > 0))",
                    legend: "{{instance}} {{mountpoint}}",
                    keys: [
                        "type": "bars", "size": "2x2", "unit": "percent", "order": "largest", "warning": "> 85",
                        "critical": "> 95",
                    ]),
                Card(
                    metric: "node_network_receive_bytes_total", title: "Network, in and out",
                    query: "sum by (instance) (rate(node_network_receive_bytes_total{\(links)}[$__rate_interval])"
                        + " + rate(node_network_transmit_bytes_total[$__rate_interval]))",
                    keys: chart("bytes/s")),
            ]
        ),
    ]

    private let url: String
    private let metrics: Set<String>

    /// The source that finds out which of the metrics a server has.
    static func survey(of url: String) -> DraftKeys {
        let names = Set(boards.flatMap(\.cards).map(\.metric)).sorted().joined(separator: "|")
        return [
            "type": "prometheus", "url": url, "query": #"count by (__name__) ({__name__=~"\#(names)"})"#,
            "legend": "{{__name__}}",
        ]
    }

    init(url: String, survey: JSON) {
        (self.url, metrics) = (url, Set(survey["items"]?.array?.compactMap { $0["label"]?.string } ?? []))
    }

    func add(to wall: inout WallDraft) throws {
        guard !metrics.isEmpty else {
            throw Failure(
                "Prometheus answers, but has no targets and no hosts' metrics. If it has just started, wait a minute.")
        }
        wall.anchors.append((Self.anchor, ["type": "prometheus", "url": url]))
        for (title, cards) in Self.boards {
            let widgets = cards.filter { metrics.contains($0.metric) }.map { card in
                var source: DraftKeys = ["query": ConfigDraft.template(card.query), "legend": card.legend]
                source.base = Self.anchor
                return (card.title, card.keys.adding(["source": source]))
            }
            if !widgets.isEmpty { wall.addBoard(title, ["range": "1h"], widgets: widgets) }
        }
    }

    private static func chart(_ unit: String) -> DraftKeys { ["type": "chart", "size": "2x2", "unit": unit, "min": 0] }
}
