import VitrineClient
import VitrineJSON
import VitrineSupport

extension ConfigValue where Value == String {
    /// Any scalar, exactly as written: `no`, `1.10` and `007` stay text.
    public static var text: Self {
        Self(placeholder: { "" }, schema: { _ in ["type": ["string", "number", "boolean"]] }) { field in
            field.text(expecting: "text", hidingVariables: true)
        }
    }

    /// Text that no message shows and that the ``Redactor`` learns. It cannot be empty.
    public static var secret: Self {
        Self(placeholder: { "" }, schema: text.schema, isSecret: true) { field in
            let secret = text.read(field)
            if let secret { field.context.redactor.add(secret) }
            return secret
        }
        .validated("it cannot be empty") { !$0.isEmpty }
    }

    package static var pattern: Self { text.validated("expected a regular expression") { (try? Regex($0)) != nil } }

    /// An id or name that is safe in a URL.
    public static var identifier: Self {
        let pattern = ConfigSchema.orVariable([
            "type": ["string", "number"], "pattern": "^[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}$",
        ])
        return word(expecting: "a name", schema: pattern)
            .validated("use up to 64 of A-Z, a-z, 0-9, _, . and -, not starting with . or -", \.isIdentifier)
    }

    /// A path, made absolute: it starts from the configuration file's folder, or with `~/` from the home folder.
    public static var path: Self {
        let written = writtenPath
        return Self(placeholder: { "" }, schema: { _ in ["type": "string"] }) { field in
            written.read(field).map(field.context.absolute)
        }
    }

    static var writtenPath: Self { text.validated("expected a path") { !$0.isEmpty && !$0.utf8.contains(0) } }

    /// An http or https address.
    public static var url: Self { url(schemes: WebURL.webSchemes) }

    /// An address with one of these schemes. It may hold credentials, so messages leave it out.
    public static func url(schemes: [String]) -> Self { url(schemes: schemes, alternative: nil) { $0 } }

    static func url(schemes: [String], alternative: String?, completed: @escaping (String) -> String) -> Self {
        let starts = schemes.map { "\($0)://" }.joined(separator: " or ") + (alternative.map { ", or is \($0)" } ?? "")
        return Self(placeholder: { "" }, schema: { _ in ["type": "string"] }, isSecret: true) { field in
            guard let text = field.text(expecting: "an address", hidingVariables: true) else { return nil }
            let url = completed(text.stripped)
            for secret in WebURL(url, schemes: schemes)?.secrets ?? [] { field.context.redactor.add(secret) }
            return url
        }
        .validated("expected an address that starts with \(starts)") { url in
            schemes.contains { url.lowercased().hasPrefix("\($0)://") }
        }
        .validated("an address cannot contain spaces or line breaks; write a space as %20") { url in
            !url.utf8.contains { $0 <= 0x20 || $0 == 0x7F }
        }
        .validated("the address needs a valid host and port; in a password, percent-encode any of / ? # @") { url in
            WebURL(url, schemes: schemes).map { $0.port > 0 } ?? false
        }
    }
}

extension WebURL {
    /// The password (or a token in the user's place), and query values whose names suggest a secret.
    fileprivate var secrets: [String] {
        let telltales = ["key", "token", "secret", "pass", "sig", "auth", "appid"]
        let values = (query ?? "").split(separator: "&").map { $0.split(separator: "=", maxSplits: 1) }
            .filter { pair in pair.count == 2 && telltales.contains { pair[0].lowercased().contains($0) } }
        let password = credentials.map { $0.password.isEmpty ? $0.username : $0.password }
        return [password].compactMap { $0 } + values.map { String($0[1]) }
    }
}
