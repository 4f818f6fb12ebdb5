import VitrineFormats
import VitrineSupport

extension TableRows {
    /// On every cell that has thresholds, whichever page it is on. A row is named by its first column.
    var verdict: Verdict {
        var unwell: [(finding: Finding, format: NumberFormat)] = []
        for (heading, column) in zip(headings, dataset.columns) where !heading.column.thresholds.isEmpty {
            for row in dataset.rows where !dataset.totals.contains(row) {
                var finding = heading.judge(column[row], row: row)
                guard finding.level != .ok else { continue }
                let label = dataset.columns[0].written(at: row).displayText
                (finding.name, finding.key) = ("\(label) · \(heading.title)", "\(label) · \(heading.key)")
                unwell.append((finding, heading.format))
            }
        }
        var verdict = Verdict(of: unwell.map(\.finding))
        if let worst = unwell.min(by: { Finding.isWorse($0.finding, $1.finding) }) {
            (verdict.figure, verdict.format) = (worst.finding.figure.json, worst.format)
        }
        return verdict
    }

    /// Says that a total lacks the cells that are no numbers.
    var omissionsFromTotals: String? {
        zip(headings, dataset.columns).lazy.compactMap { heading, column -> String? in
            guard let total = heading.column.total, total != .count else { return nil }
            let count = dataset.rows.count { column[$0].text != nil && !dataset.totals.contains($0) }
            return count == 0
                ? nil : "The total of \(heading.title) leaves out \(count) that \(count == 1 ? "is" : "are") no number"
        }.first
    }
}
