extension String {
    /// The text with each of `marks` written another way. It goes by scalars, since a mark that an accent follows is a
    /// character of its own to Swift, and still a mark to whatever reads the text.
    package func escaping(_ marks: String, as spell: (Unicode.Scalar) -> String = { "\\\($0)" }) -> String {
        unicodeScalars.reduce(into: "") { text, scalar in
            if marks.unicodeScalars.contains(scalar) {
                text += spell(scalar)
            } else {
                text.unicodeScalars.append(scalar)
            }
        }
    }
}
