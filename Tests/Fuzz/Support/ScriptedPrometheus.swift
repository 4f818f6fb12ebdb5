import VitrineJSON

extension JSONObject {
    /// Two series for any query, near the time at which a `TestWall` starts.
    static var prometheusReplies: JSONObject {
        let now = TestWall.startTime / 60_000 * 60
        let series = [("a", "1"), ("b", "60")].map { name, figure -> JSON in
            let samples = [now - 120, now - 60, now].map { JSON.array([.integer($0), .string(figure)]) }
            return ["metric": ["pod": .string(name), "le": .string(figure)], "values": .array(samples)]
        }
        return [
            "/label/": ["status": "success", "data": ["a", "b"]],
            "/query": ["status": "success", "data": ["resultType": "matrix", "result": .array(series)]],
        ]
    }
}
