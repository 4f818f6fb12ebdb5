/// A part of a file as it was written, to be read again where a draft puts it.
package struct ConfigFragment: Sendable {
    let node: YAMLNode
}

extension ConfigValue where Value == ConfigFragment {
    /// One that `check` accepts.
    package static func fragment<Checked>(_ check: ConfigValue<Checked>) -> Self {
        Self(placeholder: { ConfigFragment(node: YAMLNode(.map([]), at: .start)) }, schema: check.schema) { field in
            check.read(field).map { _ in ConfigFragment(node: field.node) }
        }
    }

    /// Any keys, which are checked only where they are put.
    package static var fragment: Self {
        let keys = ConfigValue<[YAMLNode.Entry]>(placeholder: { [] }, schema: { _ in ["type": "object"] }) { field in
            field.node.entries ?? field.mismatch(expecting: "keys and values")
        }
        return fragment(keys)
    }
}
