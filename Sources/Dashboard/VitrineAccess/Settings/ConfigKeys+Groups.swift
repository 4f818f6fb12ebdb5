import VitrineConfig

extension ConfigKeys {
    /// The groups in `allow`. Nil if there is no such key.
    package func allowedGroups(_ description: String) -> Set<String>? { limit("allow", to: .groups, description) }

    /// Elsewhere a key without a value is as good as left out. Here that would let everyone in.
    func limit<Value>(_ key: String, to value: ConfigValue<Value>, _ description: String) -> Value? {
        let limit = optional(key, value, description)
        if isBlank(key) { reject(key, "it is empty; fill it in, or leave the key out") }
        return limit
    }
}

extension ConfigValue where Value == Set<String> {
    static var groups: Self {
        let name = ConfigValue<String>.text.validated("a group needs a name") { !$0.isEmpty }
            .validated("write several groups as a list, such as [finance, ops]") { !$0.contains(", ") }
        return ConfigValue<[String]>.list(of: name, orOne: true).map { Set($0) }
    }
}
