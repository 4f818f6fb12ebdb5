extension Request {
    /// There can be several, from servers under other paths of the same host.
    package func cookies(named name: String) -> [String] {
        guard let all = headers["Cookie"] else { return [] }
        let start = name + "="
        return all.split(separator: ";").map { $0.drop { $0 == " " } }
            .filter { $0.hasPrefix(start) }.map { String($0.dropFirst(start.count)) }
    }

    /// Whether a browser says that it comes from another site than `host`. Other clients say nothing.
    package func isCrossSite(host: @autoclosure () -> String?) -> Bool {
        if let site = headers["Sec-Fetch-Site"] { return !["same-origin", "none"].contains(site) }
        guard let origin = headers["Origin"] else { return false }
        return !Authority(host() ?? "").isNamed(byOrigin: origin.lowercased())
    }
}
