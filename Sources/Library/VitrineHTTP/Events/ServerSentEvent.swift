import VitrineJSON

/// The framing of Server-Sent Events.
package enum ServerSentEvent {
    /// Writes the members of an object straight into a frame, which is much quicker than making the object first.
    package struct Members {
        fileprivate var frame: [UInt8]
        fileprivate var isEmpty = true

        package mutating func add(_ name: String, _ value: JSON) {
            if !isEmpty { frame.append(.comma) }
            isEmpty = false
            JSON.string(name).write(to: &frame)
            frame.append(UInt8(ascii: ":"))
            value.write(to: &frame)
        }
    }

    /// One whole event. JSON holds no raw line break and none survives in `event` or `id`, so no field can be forged.
    package static func frame(event: String?, id: String? = nil, data: JSON) -> [UInt8] {
        var frame = opening(event: event, id: id)
        data.write(to: &frame)
        frame.append(text: "\n\n")
        return frame
    }

    /// The same, of an object with the members that `fill` adds.
    package static func frame(event: String?, id: String? = nil, fill: (inout Members) -> Void) -> [UInt8] {
        var members = Members(frame: opening(event: event, id: id))
        members.frame.append(UInt8(ascii: "{"))
        fill(&members)
        members.frame.append(text: "}\n\n")
        return members.frame
    }

    private static func opening(event: String?, id: String?) -> [UInt8] {
        var frame: [UInt8] = []
        frame.reserveCapacity(200)
        func add(_ label: String, _ text: String) {
            frame.append(text: label)
            var text = text
            text.withUTF8 {
                if $0.contains(where: \.isControl) { frame += $0.filter { !$0.isControl } } else { frame += $0 }
            }
            frame.append(.lineFeed)
        }
        if let event { add("event: ", event) }
        if let id { add("id: ", id) }
        frame.append(text: "data: ")
        return frame
    }
}
