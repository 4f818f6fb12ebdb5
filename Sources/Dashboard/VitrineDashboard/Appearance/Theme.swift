/// The few colours from which all of a page's follow, for the light and for the dark.
struct Theme {
    enum Scheme: String { case light, dark }

    struct Side {
        let page: Color
        let surface: Color
        let text: Color
        var accent: Color
    }

    /// Which side a viewer gets who has not chosen. Nil leaves it to their system.
    var scheme: Scheme?
    var light: Side
    var dark: Side
    /// The least contrast of any text. WCAG's AA is 4.5, and this leaves a little for stale widgets, which are paler.
    var contrast = 4.7
    /// Whether `Public/runtime/styles/theme.css` has these colours already.
    var isBuiltIn = false

    static let all: [(String, Theme)] = [
        ("system", standard(nil)), ("light", standard(.light)), ("dark", standard(.dark)),
        (
            "paper",
            Theme(
                scheme: .light, light: Side(page: 0xF3EEE3, surface: 0xFFFCF5, text: 0x2A241B, accent: 0x1D6580),
                dark: Side(page: 0x171411, surface: 0x211D18, text: 0xF1E9DB, accent: 0x79BDD6))
        ),
        (
            "midnight",
            Theme(
                scheme: .dark, light: Side(page: 0xEDF1FB, surface: 0xFFFFFF, text: 0x121A38, accent: 0x5A48D6),
                dark: Side(page: 0x080C1F, surface: 0x111833, text: 0xE8ECFF, accent: 0xA399FF))
        ),
        (
            "ocean",
            Theme(
                scheme: .dark, light: Side(page: 0xEAF3F4, surface: 0xFCFFFF, text: 0x0F2529, accent: 0x08707F),
                dark: Side(page: 0x071619, surface: 0x0E2227, text: 0xE2F2F3, accent: 0x45CBDC))
        ),
        (
            "contrast",
            Theme(
                light: Side(page: 0xFFFFFF, surface: 0xFFFFFF, text: 0x000000, accent: 0x1238C4),
                dark: Side(page: 0x000000, surface: 0x000000, text: 0xFFFFFF, accent: 0x9DB8FF), contrast: 7)
        ),
    ]

    static func standard(_ scheme: Scheme?) -> Theme {
        Theme(
            scheme: scheme, light: Side(page: 0xF4F5F8, surface: 0xFFFFFF, text: 0x171A23, accent: 0x3D5CE0),
            dark: Side(page: 0x0D0F14, surface: 0x161920, text: 0xECEEF4, accent: 0x7F9CFF), isBuiltIn: true)
    }

    func with(accent: Color) -> Theme {
        var theme = self
        (theme.light.accent, theme.dark.accent, theme.isBuiltIn) = (accent, accent, false)
        return theme
    }
}
