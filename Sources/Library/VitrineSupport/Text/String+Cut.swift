// What a widget shows goes to every viewer, so its size must not be up to whoever supplies the value.
extension String {
    /// The most bytes that a label may have.
    public static let longestLabel = 2 << 10
    package static let longestLink = 16 << 10
    package static let longestText = 64 << 10

    /// With an ellipsis in place of all beyond `limit`. It counts bytes, since one character can be of any length.
    public func cut(to limit: Int = longestLabel) -> String {
        guard utf8.count > limit else { return self }
        let end = utf8.prefix(limit + 1).lastIndex { !UTF8.isContinuation($0) } ?? startIndex
        return String(decoding: utf8[..<end], as: UTF8.self) + "…"
    }
}
