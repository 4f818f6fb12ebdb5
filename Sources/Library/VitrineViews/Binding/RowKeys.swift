/// Names a list's rows for the page, so that a late click can never reach another item than the one that was clicked.
struct RowKeys {
    /// The keys that are not their ids' text: one for each row with that id.
    private var numbered: [AnyHashable: [String]] = [:]
    private var lastNumber = 0

    /// Text and numbers are their own keys. Other ids may print alike, and equal ones would pass their keys on as some
    /// leave, so those rows get numbers that are never used again.
    mutating func keys(for ids: [AnyHashable]) -> [String] {
        let counts = Dictionary(ids.map { ($0, 1) }, uniquingKeysWith: +)
        numbered = numbered.filter { counts[$0] == $1.count }
        var taken: [AnyHashable: Int] = [:]
        return ids.map { id in
            let count = counts[id] ?? 1
            if count == 1, let text = (id.base as? any LosslessStringConvertible)?.description, !text.hasPrefix("#") {
                return text
            }
            let keys = numbered[id] ?? (1...count).map { "#\(lastNumber + $0)" }
            if numbered.updateValue(keys, forKey: id) == nil { lastNumber += count }
            taken[id, default: 0] += 1
            return keys[taken[id, default: 1] - 1]
        }
    }
}
