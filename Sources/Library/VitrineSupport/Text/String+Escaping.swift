extension String {
    /// The text with each of `marks` written another way. It goes by scalars, since a mark that an accent follows is a
    /// character of its own to Swift, and still a mark to whatever reads the text.
    public func escaping(_ marks: String, as spell: (Unicode.Scalar) -> String = { "\\\($0)" }) -> String {
        unicodeScalars.reduce(into: "") { text, scalar in
            if marks.unicodeScalars.contains(scalar) {
                text += spell(scalar)
            } else {
                text.unicodeScalars.append(scalar)
            }
        }
    }

    /// With a space for each character that could break a line, reorder the text or steer a terminal.
    public var onOneLine: String {
        let scalars = unicodeScalars.map { scalar in
            let breaks = [.control, .lineSeparator, .paragraphSeparator].contains(scalar.properties.generalCategory)
            return breaks || scalar.properties.isBidiControl ? " " : scalar
        }
        return String(UnicodeScalarView(scalars))
    }

    /// As text or an attribute's value in HTML or XML.
    package var escapedForMarkup: String { escaping("&<>\"'") { "&#\($0.value);" } }

    /// As a regular expression that matches just this.
    package var escapedForPattern: String { escaping(#"\$^*{}[]+?.()|"#) }

    /// Which of `quotes` is still open at the end. A backslash escapes the next scalar, except within one of `raw`.
    package func openQuote(among quotes: String, raw: String = "") -> Unicode.Scalar? {
        var (open, isEscaped) = (Unicode.Scalar?.none, false)
        for scalar in unicodeScalars {
            if !isEscaped, open == nil ? quotes.unicodeScalars.contains(scalar) : scalar == open {
                open = open == nil ? scalar : nil
            }
            isEscaped = !isEscaped && scalar == "\\" && open.map(raw.unicodeScalars.contains) != true
        }
        return open
    }
}
