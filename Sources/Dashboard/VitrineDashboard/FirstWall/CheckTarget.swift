import VitrineClient
import VitrineConfig

/// A site or a port that someone has named on the command line.
struct CheckTarget {
    /// Without a password or a query, since viewers see it.
    let name: String
    let keys: DraftKeys

    init?(_ text: String) {
        if let url = WebURL(text), text.contains("://") {
            name = url.authority + (url.path == "/" ? "" : url.path)
            keys = ["url": text, "certificate-warning": url.scheme == "https" ? "14d" : nil]
        } else if let url = WebURL("tcp://\(text)", schemes: ["tcp"]), text.lowercased() == "\(url.host):\(url.port)" {
            (name, keys) = (text, ["tcp": text])
        } else {
            return nil
        }
    }
}

extension WallDraft {
    mutating func addChecks(of targets: [CheckTarget]) {
        var counts: [String: Int] = [:]
        let checks = targets.map { target in
            counts[target.name, default: 0] += 1
            let name = counts[target.name].map { $0 > 1 ? "\(target.name) (\($0))" : target.name }
            // One lost packet is no outage.
            return (["name": name, "type": "check"] as DraftKeys).adding(target.keys).adding(["retries": 1])
        }
        let isFew = targets.count <= 8
        let size = "4x\(isFew ? min(4, (targets.count + 2) / 2) : 4)"
        let status: DraftKeys = ["type": "status", "size": size, "style": isFew ? "rows" : nil, "checks": checks]
        addBoard("Status", widgets: [("Services", status)])
    }
}
