extension Theme {
    private typealias Levels = (ok: Color, warning: Color, critical: Color)

    /// Sets the variables of `theme.css` anew. Nil if they are right as they are.
    var styleSheet: String? {
        guard !isBuiltIn else { return nil }
        let pairs = zip(
            shades(of: light, levels: (0x15793F, 0x975A00, 0xC62736), tint: 0.08),
            shades(of: dark, levels: (0x4CC884, 0xF3B63F, 0xFF7D85), tint: 0.1))
        let colors = pairs.map { "--\($0.key): var(--light, \($0.value.hex)) var(--dark, \($1.value.hex));" }
        return ":root {\n" + (colors + dataColors).map { "  \($0)\n" }.joined() + "}\n"
    }

    private func shades(of side: Side, levels: Levels, tint: Double) -> KeyValuePairs<String, Color> {
        let grey = { side.surface.mixed(with: side.text, $0) }
        let tinted = { (color: Color) in
            side.surface.mixed(with: color.readable(on: [side.surface], ratio: 3), tint)
        }
        let (sunken, tints) = (grey(0.075), [side.accent, levels.warning, levels.critical].map(tinted))
        let readable = { (color: Color) in
            color.readable(on: [side.page, side.surface, sunken] + tints, ratio: contrast)
        }
        let isStark = contrast >= 7
        return [
            "page": side.page, "surface": side.surface, "sunken": sunken,
            "line": grey(isStark ? 0.45 : 0.115), "edge": grey(isStark ? 0.65 : 0.26),
            "text": side.text, "muted": readable(grey(0.64)),
            "accent": readable(side.accent), "accent-tint": tints[0],
            "ok": readable(levels.ok), "warning": readable(levels.warning), "warning-tint": tints[1],
            "critical": readable(levels.critical), "critical-tint": tints[2],
        ]
    }

    /// Figures are drawn in the accent, unless that could pass for a level or, being grey, for a stale widget.
    /// The series that looks most like it then takes the blue that has come free. An accent between blue and purple
    /// looks like both, so there the first series keeps its blue.
    private var dataColors: [String] {
        guard let hue = light.accent.hue, (165...310).contains(hue) else { return [] }
        let lookalike = hue < 203 ? 2 : hue < 240 ? nil : hue < 260 ? 1 : hue < 298 ? 3 : 4
        return ["--data: var(--accent);"] + (lookalike.map { ["--series-\($0): var(--blue);"] } ?? [])
    }
}
