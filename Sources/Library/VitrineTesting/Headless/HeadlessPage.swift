import VitrineFlow
import VitrineJSON

/// A scene as a page knows it.
public struct SceneOnPage: Equatable {
    /// The id that Inputs name.
    public let id: String
    /// The kind of view that draws it.
    public let kind: String
    /// The id of the scene beneath it, or of its container.
    public let parent: String?
    /// `root`, `push`, `modal`, `tab` or `slot`.
    public let presentation: String
    /// The slot of its container that it fills.
    public let slot: String?
    /// The names of its Inputs.
    public let inputs: [String]
    /// The newest value of each Output.
    public fileprivate(set) var outputs: [String: JSON]
}

/// Keeps what the events of a session have said, as the browser runtime does.
final class HeadlessPage {
    private(set) var route: Route
    private(set) var scenes: [SceneOnPage] = []
    private(set) var effects: [(name: String, value: JSON)] = []
    private(set) var session = ""
    private(set) var lastEventID: String?
    /// The latest that has yet to be traded for its cookie.
    var claim: String?

    init(route: Route) { self.route = route }

    func receive(_ event: MemoryStream.Event) {
        lastEventID = event.id ?? lastEventID
        let (data, name) = (event.data, event.data["name"]?.string ?? "")
        let index = scenes.firstIndex { $0.id == data["scene"]?.string }
        switch (event.name, index) {
        case ("hello", _):
            session = data["session"]?.string ?? ""
            scenes = []
        case ("navigation", _):
            route = data["route"]?.string.flatMap(Route.init(parsing:)) ?? route
            scenes = (data["scenes"]?.array ?? []).map(scene)
        case ("output", let index?):
            scenes[index].outputs[name] = data["value"]
        case ("append", let index?):
            let series = (scenes[index].outputs[name]?.array ?? []) + (data["value"]?.array ?? [])
            scenes[index].outputs[name] = .array(series.suffix(data["keep"]?.int ?? series.count))
        case ("effect", _):
            effects.append((name, data["value"] ?? nil))
            if name == "claim" { claim = data["value"]?.string }
        default:
            break
        }
    }

    private func scene(_ entry: JSON) -> SceneOnPage {
        let id = entry["id"]?.string ?? ""
        return SceneOnPage(
            id: id, kind: entry["kind"]?.string ?? "", parent: entry["parent"]?.string,
            presentation: entry["presentation"]?.string ?? "", slot: entry["slot"]?.string,
            inputs: entry["inputs"]?.array?.compactMap(\.string) ?? [],
            outputs: scenes.first { $0.id == id }?.outputs ?? [:])
    }
}
