import VitrineJSON

/// The framing of Server-Sent Events.
package enum ServerSentEvent {
    /// One whole event. JSON holds no raw line break and none survives in `event` or `id`, so no field can be forged.
    package static func frame(event: String?, id: String? = nil, data: JSON) -> [UInt8] {
        let bytes = data.bytes
        var frame: [UInt8] = []
        frame.reserveCapacity(bytes.count + 128)
        func add(_ label: String, _ text: String) {
            frame += label.utf8
            var text = text
            text.withUTF8 {
                if $0.contains(where: \.isControl) { frame += $0.filter { !$0.isControl } } else { frame += $0 }
            }
            frame.append(.lineFeed)
        }
        if let event { add("event: ", event) }
        if let id { add("id: ", id) }
        frame += "data: ".utf8
        frame += bytes
        frame += "\n\n".utf8
        return frame
    }
}
