/// Each gives its parser some bytes, throws if a promise is broken, and tells whether the parser took them.
/// Its seeds are in the folder of the same name.
let targets: [String: @Sendable ([UInt8]) throws -> Bool] = [
    "CSV": fuzzCSV, "Calendar": fuzzCalendar, "Choices": fuzzChoices, "Config": fuzzConfig, "Dates": fuzzDates,
    "Grafana": fuzzGrafana, "HTTP": fuzzHTTP, "Inputs": fuzzInputs, "JSON": fuzzJSON, "Replies": fuzzReplies,
    "Routes": fuzzRoutes, "SSE": fuzzSSE, "Widgets": fuzzWidgets,
]
