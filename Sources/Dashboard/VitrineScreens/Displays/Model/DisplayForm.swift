import VitrineHTTP
import VitrineJSON

/// A request for a new display. Without a code, the display waits for a screen with a start URL.
package struct DisplayForm {
    private static let keys = ["code", "name", "playlist"]

    package let code: String?
    let name: String?
    let playlist: String?

    package init(_ json: JSON) throws(HTTPError) {
        guard json.object?.allSatisfy({ Self.keys.contains($0.key) && $0.value.string != nil }) == true else {
            throw HTTPError(400, "Send an object with \(Self.keys.joined(separator: ", ")), each as text.")
        }
        (code, name, playlist) = (json["code"]?.string, json["name"]?.string, json["playlist"]?.string)
    }
}
