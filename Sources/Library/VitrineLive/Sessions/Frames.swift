import VitrineFlow
import VitrineHTTP
import VitrineJSON
import VitrineSupport

/// The events of docs/protocol.md, as bytes.
enum Frames {
    static func hello(session: String?, build: String, look: String? = nil, time: Timestamp, eventID: String?)
        -> [UInt8]
    {
        ServerSentEvent.frame(event: "hello", id: eventID) { data in
            data.add("protocol", 1)
            if let session { data.add("session", .string(session)) }
            data.add("build", .string(build))
            if let look { data.add("look", .string(look)) }
            data.add("time", .integer(time))
        }
    }

    static func navigation(_ navigation: Navigation, animated: Bool) -> [UInt8] {
        let scenes = navigation.entries.map { entry -> JSON in
            var scene: JSONObject = [
                "id": .string(entry.id), "kind": .string(entry.kind), "parent": JSON(entry.parent),
                "presentation": .string(entry.presentation.rawValue), "inputs": .array(entry.inputs.map(JSON.string)),
            ]
            scene["slot"] = entry.slot.map(JSON.string)
            if !entry.isDismissible { scene["dismissible"] = false }
            return .object(scene)
        }
        let route = JSON.string(navigation.route.description)
        return ServerSentEvent.frame(
            event: "navigation", data: ["route": route, "animated": .bool(animated), "scenes": .array(scenes)])
    }

    static func output(_ value: JSON, named name: String, scene: String, as event: String = "output") -> [UInt8] {
        ServerSentEvent.frame(event: event) { data in
            data.add("scene", .string(scene))
            data.add("name", .string(name))
            data.add("value", value)
        }
    }

    static func append(_ growth: SceneOutput.Growth, to name: String, scene: String) -> [UInt8] {
        let data: JSON = [
            "scene": .string(scene), "name": .string(name), "value": .array(growth.elements),
            "keep": .integer(growth.keep),
        ]
        return ServerSentEvent.frame(event: "append", data: data)
    }

    static func effect(_ effect: Effect, eventID: String) -> [UInt8] {
        let data: JSON = ["scene": JSON(effect.scene), "name": .string(effect.name), "value": effect.value]
        return ServerSentEvent.frame(event: "effect", id: eventID, data: data)
    }

    static func ack(_ sequence: Int) -> [UInt8] {
        ServerSentEvent.frame(event: "ack", data: ["seq": .integer(sequence)])
    }

    static func ping(time: Timestamp) -> [UInt8] {
        ServerSentEvent.frame(event: "ping", data: ["time": .integer(time)])
    }
}
