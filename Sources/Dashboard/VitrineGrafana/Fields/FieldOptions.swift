/// Gives a field's options by their ids, such as `unit` or `custom.stacking`: the defaults, or what an override sets.
struct FieldOptions {
    private let find: (_ id: String) -> Part

    private init(find: @escaping (String) -> Part) { self.find = find }

    init(defaults: Part) {
        self.init { id in id.split(separator: ".").reduce(defaults) { $0[String($1)] } }
    }

    /// Of two properties with one id, the later counts.
    init(override: Part) {
        let values = Dictionary(override.properties.items.map { ($0.id.string ?? "", $0.value) }) { $1 }
        self.init { values[$0] ?? Part(.null) }
    }

    func callAsFunction(_ id: String) -> Part { find(id) }

    /// With what it does not set taken from `fallback`.
    func over(_ fallback: FieldOptions?) -> FieldOptions {
        FieldOptions { id in self(id).isSet ? self(id) : fallback?(id) ?? self(id) }
    }
}
