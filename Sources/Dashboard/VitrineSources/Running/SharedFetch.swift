import VitrineJSON
import VitrineSupport

/// What a node tells the others after a fetch: the reading, and enough to carry on the schedule in its place.
struct SharedFetch: Equatable {
    let reading: Reading
    let start: Timestamp
    let end: Timestamp
    var retryAfter: Duration?
    /// Whether it failed through that node's own trouble.
    var isHindered = false

    var json: JSON {
        var members: JSONObject = [
            "time": JSON(reading.time), "error": JSON(reading.error), "isSample": .bool(reading.isSample),
            "start": .integer(start), "end": .integer(end), "retryAfter": JSON(retryAfter?.milliseconds),
        ]
        members["value"] = reading.value
        if !reading.notations.isEmpty { members["notations"] = reading.notations.json }
        members["warning"] = reading.warning.map(JSON.string)
        if isHindered { members["isHindered"] = true }
        return .object(members)
    }
}

extension SharedFetch {
    init?(_ json: JSON) {
        guard let start = json["start"]?.int, let end = json["end"]?.int else { return nil }
        var reading = Reading(
            value: json["value"], time: json["time"]?.int, error: json["error"]?.string,
            warning: json["warning"]?.string,
            isSample: json["isSample"]?.bool ?? false)
        reading.notations = .init(stored: json["notations"])

        self.init(
            reading: reading, start: start, end: end, retryAfter: json["retryAfter"]?.int.map { .milliseconds($0) },
            isHindered: json["isHindered"] == true)
    }
}
