import VitrineFlow
import VitrineHTTP
import VitrineJSON

/// One item of a `POST /live/SESSION`.
struct PostedInput {

    private let fields: JSONObject
    /// The client's number for it, by which a retry is recognised.
    let sequence: Int?

    init(_ json: JSON) throws(HTTPError) {
        guard let fields = json.object else {
            throw HTTPError(400, "An Input is an object such as {\"scene\": \"s2\", \"name\": \"reload\"}.")
        }
        self.fields = fields
        sequence = fields["seq"]?.int
        if fields["seq"]?.isNull == false && (sequence ?? -1) < 0 {
            throw HTTPError(400, "\"seq\" must be a whole number, not negative.")
        }
    }

    func apply(to tree: SceneTree) throws(HTTPError) {
        guard let name = fields["name"]?.string else { throw HTTPError(400, "An Input needs a \"name\", as text.") }
        let value = fields["value"] ?? .null
        switch (fields["scene"] ?? .null, name) {
        case (.null, "navigate"):
            tree.navigate(to: try Self.route(value.string))
        case (.null, "back"):
            tree.back()
        case (.null, _):
            throw HTTPError(400, "Without a \"scene\", the name must be \"navigate\" or \"back\".")
        case (.string(let scene), _):
            do { try tree.send(name, value: value, to: scene) } catch { throw HTTPError(refusing: error) }
        default:
            throw HTTPError(400, "\"scene\" must be a scene's id, as text.")
        }
    }

    static func route(_ text: String?) throws(HTTPError) -> Route {
        guard let text, text.utf8.count <= Route.longest, let route = Route(parsing: text) else {
            throw HTTPError(400, "A route is text that starts with \"/\", of at most \(Route.longest) bytes.")
        }
        return route
    }
}

extension HTTPError {
    fileprivate init(refusing error: InputError) {
        switch error {
        case .unknownName, .wrongValue: self.init(400, error.description)
        case .sceneGone, .sceneCovered: self.init(409, error.description)
        }
    }
}
