import VitrineFlow

/// A link, which can also be opened in another tab.
public struct Link<Model: ViewModel>: View {
    /// The link.
    public let body: Views<Model>

    /// Leads to a route of this app, without loading a page.
    public init(_ label: String, route: Route) {
        body = Views(Node(type: "link", properties: ["label": Property(label), "route": Property(route.description)]))
    }

    /// Leads to another site. With anything but an http or https address, it is plain text.
    public init(_ label: String, url: String) {
        body = Views(Node(type: "link", properties: ["label": Property(label), "url": Property(url)]))
    }
}
