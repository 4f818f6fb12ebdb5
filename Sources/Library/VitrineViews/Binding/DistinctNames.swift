/// Numbers the repeats of a name: "Ada", "Ada (2)".
struct DistinctNames {
    private var counts: [String: Int] = [:]

    mutating func next(_ name: String) -> String {
        var (distinct, count) = (name, counts[name] ?? 1)
        while counts[distinct] != nil {
            count += 1
            distinct = "\(name) (\(count))"
        }
        (counts[distinct], counts[name]) = (1, count)
        return distinct
    }
}
