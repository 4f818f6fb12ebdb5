/// The issuer knows them, and the configuration does not let them in.
struct NotAdmitted: Error, CustomStringConvertible {
    let description: String

    init(name: String, settings: OIDCSettings) {
        let needs = [
            settings.allowedGroups.map { _ in "membership of an allowed group" },
            settings.allowedDomains.map { _ in "a verified mail address in an allowed domain" },
        ]
        description = "\(name) may not sign in here, which takes \(needs.compactMap(\.self).joined(separator: " or "))."
    }
}
