// Each of these stops counting at its limit, so asking costs little however large the value is.
extension JSON {
    /// Whether working on it costs less than handing it to another thread.
    package var isSmall: Bool { fits(in: 2000) }

    /// Whether working on it takes so long that other work should not wait behind it.
    package var isLarge: Bool { !fits(in: 50_000) }

    private func fits(in parts: Int) -> Bool {
        var allowance = parts
        return spend(&allowance)
    }

    private func spend(_ allowance: inout Int) -> Bool {
        allowance -= 1 + (string?.utf8.count ?? 0) / 32
        return allowance >= 0 && (array ?? object?.values ?? []).allSatisfy { $0.spend(&allowance) }
    }
}
