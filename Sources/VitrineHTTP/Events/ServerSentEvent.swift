import VitrineJSON

/// The framing of Server-Sent Events.
package enum ServerSentEvent {
    /// One whole event. JSON holds no raw line break and none survives in `event` or `id`, so no field can be forged.
    package static func frame(event: String?, id: String? = nil, data: JSON) -> [UInt8] {
        let bytes = data.bytes
        var frame: [UInt8] = []
        frame.reserveCapacity(bytes.count + 128)
        func add(_ label: String, _ value: some Sequence<UInt8>) {
            frame += label.utf8
            frame += value
            frame.append(.lineFeed)
        }
        if let event { add("event: ", event.utf8.lazy.filter { !$0.isControl }) }
        if let id { add("id: ", id.utf8.lazy.filter { !$0.isControl }) }
        add("data: ", bytes)
        frame.append(.lineFeed)
        return frame
    }
}
