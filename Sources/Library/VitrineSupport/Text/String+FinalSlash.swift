extension String {
    package var withoutFinalSlash: String { hasSuffix("/") ? String(dropLast()) : self }
}
