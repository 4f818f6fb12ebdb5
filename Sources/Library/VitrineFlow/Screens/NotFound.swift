extension Scene {
    /// What shows for a route that no coordinator knows. It keeps that address, so that a typo can be corrected.
    package static func notFound(_ route: Route) -> Scene {
        let scene = Scene(kind: "notFound", route: route)
        scene.output("title", constant: "Not found")
        scene.output("route", constant: route.description)
        return scene
    }
}
