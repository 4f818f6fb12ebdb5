import VitrineJSON
import VitrineSupport

/// The keys of one section, from which a feature builds itself.
///
///     init(_ keys: ConfigKeys) {
///         url = keys.required("url", .url, "The address to fetch.")
///         every = keys.optional("every", .duration, "How often to fetch it.") ?? .seconds(30)
///     }
///
/// Reading never throws: a problem is recorded, a stand-in is returned, and the file as a whole is refused later.
/// Keys that nobody asked for are reported as unknown. The same initialiser is run without a file to derive the
/// JSON Schema, so it asks for all its keys unconditionally and does nothing else.
public struct ConfigKeys {
    enum Mode {
        case reading(SectionReader)
        case describing(SectionSchema)
        /// Builds a stand-in for a section that is missing or wrong.
        case standingIn
    }

    private let mode: Mode

    init(_ mode: Mode) { self.mode = mode }

    /// A section with no keys, from which a feature builds itself with its defaults.
    package static var empty: ConfigKeys { ConfigKeys(.standingIn) }

    private var reader: SectionReader? {
        if case .reading(let reader) = mode { reader } else { nil }
    }

    /// The value of a key that must be there.
    public func required<Value>(_ key: String, _ value: ConfigValue<Value>, _ description: String) -> Value {
        read(key, { value }, isRequired: true, description) ?? value.placeholder()
    }

    /// The same, unless the section has the key `other`.
    public func required<Value>(
        _ key: String, unless other: String, _ value: ConfigValue<Value>, _ description: String
    ) -> Value {
        read(key, { value }, isRequired: reader != nil && !has(other), description) ?? value.placeholder()
    }

    /// The value of a key that may be left out, left empty, or set to a variable that comes to nothing.
    ///
    /// Most keys are left out, so their readers are not even made.
    public func optional<Value>(_ key: String, _ value: @autoclosure () -> ConfigValue<Value>, _ description: String)
        -> Value?
    {
        read(key, value, isRequired: false, description)
    }

    /// Lets the variant that the `type` key names read its own keys, beside those that all variants share.
    package func variant<Value>(_ variants: [ConfigVariant<Value>], _ description: String = "What this is.") -> Value {
        precondition(!variants.isEmpty, "a registry needs at least one variant")
        if case .describing(let schema) = mode { return schema.choose(among: variants, description).make(self) }
        let type = ConfigValue.choice(among: variants.map { ($0.type, $0) }, called: "types") { name in
            variants.filter { $0.namesElsewhere.contains(name.lowercased()) }.map(\.type)
        }
        if let chosen = read(
            "type", { type }, isRequired: true,
            has("type") ? "" : "It is one of \(Suggestion.list(variants.map(\.type))).")
        {
            return chosen.make(self)
        }
        reader?.knowsItsKeys = false
        return variants[0].make(ConfigKeys(.standingIn))
    }

    /// Lets the keys be that nobody asks for.
    package func passOverOthers() { reader?.knowsItsKeys = false }

    /// Whether the key has a value, even a wrong one.
    public func has(_ key: String) -> Bool { reader?.child(key)?.isBlank == false }

    /// Whether the key is there, without a value.
    package func isBlank(_ key: String) -> Bool { reader?.child(key)?.isBlank == true }

    /// The folder of the file, from which its relative paths start.
    public var directory: String { reader?.field.context.directory ?? "" }

    /// Those that the whole file has named so far.
    package var servedFiles: [ServedFile] { reader?.field.context.servedFiles ?? [] }

    /// The section's contents with variables replaced, to tell whether a reload changed it. It may hold secrets.
    package var fingerprint: JSON { reader?.field.fingerprint ?? .null }

    private func read<Value>(_ key: String, _ value: () -> ConfigValue<Value>, isRequired: Bool, _ description: String)
        -> Value?
    {
        if case .describing(let schema) = mode { schema.add(key, value(), isRequired: isRequired, description) }
        return reader?.read(key, value, isRequired: isRequired, description: description)
    }
}

// MARK: Checks across values

extension ConfigKeys {
    /// Refuses a key for a reason that its reader cannot know, such as a clash with another key.
    public func reject(_ key: String, _ message: String) { reader?.reject(key, message) }

    /// Refuses the section as a whole, unless one of its keys has been refused already.
    public func reject(_ message: String) { reader?.reject(nil, message) }

    /// Refuses a value from anywhere in the file. A stand-in is passed over, since its fault is known.
    public func reject<Value>(_ value: Located<Value>, _ message: String) {
        if let position = value.position { reader?.field.context.report(message, at: position) }
    }

    /// Refuses a name that refers to nothing, suggesting the near miss. `kind` is a noun such as "source".
    public func require(_ name: Located<String>, among known: [String], called kind: String) {
        guard !known.contains(name.value) else { return }
        let advice = Suggestion.advice(for: name.value, among: known, called: "\(kind)s")
        reject(name, "unknown \(kind) \(name.quoted); \(advice)")
    }

    /// Refuses each repetition of a name. `kind` is a noun such as "widget id".
    public func requireUnique(_ names: [Located<String>], called kind: String) {
        var lines: [String: Int] = [:]
        for name in names {
            if let line = lines[name.value] {
                reject(name, "duplicate \(kind) \(name.quoted); it is already used at line \(line)")
            } else {
                lines[name.value] = name.position?.line
            }
        }
    }
}

/// One entry of a registry: the `type` that selects it, and how it reads its keys.
package struct ConfigVariant<Value> {
    package let type: String
    package let description: String
    /// What other programs call it, so that an error can point here.
    fileprivate var namesElsewhere: [String] = []
    let make: (ConfigKeys) -> Value

    package init(_ type: String, _ description: String, _ make: @escaping (ConfigKeys) -> Value) {
        self.type = type
        self.description = description
        self.make = make
    }

    package func alsoCalled(_ names: String...) -> Self { alsoCalled(names) }

    package func alsoCalled(_ names: [String]) -> Self {
        var copy = self
        copy.namesElsewhere = names
        return copy
    }
}
