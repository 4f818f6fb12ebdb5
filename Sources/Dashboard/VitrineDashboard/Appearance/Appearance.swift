import VitrineConfig

/// The `appearance` section.
package struct Appearance {
    private enum Density: String, CaseIterable { case comfortable, compact }

    let theme: Theme
    let logo: ServedFile?
    let isCompact: Bool
    let styles: ServedFile?

    init(_ keys: ConfigKeys) {
        let named =
            keys.optional(
                "theme", .choice(among: Theme.all, called: "themes"), "light, dark, the system's, or a finished theme.")
            ?? .standard(nil)
        let accent = keys.optional("accent", .hexColor, "The owner's color, from which readable shades are derived.")
        if keys.isBlank("accent") {
            keys.reject("accent", "it is empty; put a color in quotes, since # starts a comment")
        }
        theme = accent.map(named.with) ?? named
        logo = keys.optional("logo", .servedFile(.picture), "A picture, which is the page's icon too.") ?? nil
        isCompact = keys.optional("density", .choice(Density.self), "How much a board fits on a screen.") == .compact
        styles = keys.optional("css", .servedFile(.styles), "A style sheet that comes after Vitrine's.") ?? nil
    }
}
