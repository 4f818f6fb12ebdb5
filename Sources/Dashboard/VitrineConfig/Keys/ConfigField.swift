import VitrineJSON
import VitrineSupport

/// One value on its way to a reader. Whatever returns nil here has reported why.
struct ConfigField {
    /// Anything shorter, such as a port, hides nothing and would be blanked out of unrelated messages.
    private static let shortestVariableToHide = 4

    private(set) var node: YAMLNode
    /// The key that messages name.
    private(set) var name: String
    var context: ConfigContext
    /// Keys are read by the same readers as values, but without variables.
    var isKey = false
    /// Nil until it is known which board the value is read for.
    var variables: VariableValues?
    var refusesUnknownNames = false
    /// Nil in a key that takes no variables.
    var escaping: Escaping?
    var isMuted = false

    func child(_ node: YAMLNode, named name: String? = nil) -> ConfigField {
        var child = self
        (child.node, child.name, child.isKey) = (node, name ?? self.name, false)
        return child
    }

    /// Whether the key is as good as left out: it has no value, or only a variable that came to nothing.
    var isBlank: Bool {
        node.isNull || (node.text?.utf8.first == UInt8(ascii: "$") && template?.written.isEmpty == true)
    }

    /// The value with every scalar as text, reporting nothing.
    var fingerprint: JSON {
        switch node.content {
        case .scalar:
            guard !node.isNull, let template else { return .null }
            let used = template.used.sorted { $0.key < $1.key }.map(\.value.fingerprint)
            return used.isEmpty ? .string(template.written) : .array([.string(template.written)] + used)
        case .list(let items): return .array(items.map { child($0).fingerprint })
        case .map(let entries): return .object(JSONObject(entries.map { ($0.key, child($0.value).fingerprint) }))
        }
    }

    /// The scalar with the environment's variables replaced, reporting nothing.
    var template: Template? {
        let substitution = node.text.flatMap { try? context.substitution(of: $0) }
        return substitution?.unset.isEmpty == true ? substitution.map(template) : nil
    }

    private func template(of substitution: Substitution) -> Template {
        Template(pieces: substitution.template.pieces, variables: variables ?? [:])
    }

    /// The scalar's text with its variables replaced.
    func text(expecting kind: @autoclosure () -> String, hidingVariables: Bool) -> String? {
        template(expecting: kind(), hidingVariables: hidingVariables).flatMap(text(filling:))
    }

    func template(expecting kind: @autoclosure () -> String, hidingVariables: Bool) -> Template? {
        guard let written = node.text, !node.isNull else { return mismatch(expecting: kind()) }
        guard !isKey else { return Template(pieces: [.text(written)]) }
        do {
            let substitution = try context.substitution(of: written)
            for value in substitution.taken where hidingVariables && value.utf8.count >= Self.shortestVariableToHide {
                context.redactor.add(value)
            }
            for variable in substitution.unset {
                let hint = escaping != nil && variable != variable.uppercased() ? "; a board's is $\(variable)" : ""
                report(
                    "the environment variable \(variable) is not set; set it, or write ${\(variable):-default}\(hint)")
            }
            return substitution.unset.isEmpty ? template(of: substitution) : nil
        } catch {
            report(error.description)
            return nil
        }
    }

    func section<Value>(isTopLevel: Bool = false, _ make: (ConfigKeys) -> Value) -> Value? {
        guard let entries = node.isNull ? [] : node.entries else { return mismatch(expecting: "keys and values") }
        let reader = SectionReader(self, entries: entries)
        let value = make(ConfigKeys(.reading(reader)))
        reader.finish(isTopLevel: isTopLevel)
        return value
    }

    func mismatch<Value>(expecting kind: String) -> Value? {
        // An unquoted `#fff` is a comment.
        let hint = node.isNull && kind == "text" ? "; text that starts with # needs quotes" : ""
        report("expected \(kind), found \(node.kindName)\(hint)")
        return nil
    }

    /// Reports a fault in the value, showing it as it was written and never as it was substituted.
    func refuse(_ reason: String, showingValue: Bool) {
        guard showingValue, let written = node.text else { return report(reason) }
        report("\(Suggestion.quoted(written)) is not valid: \(reason)")
    }

    func report(_ message: String) {
        guard !isMuted else { return }
        context.report("\(name): \(message)", at: node.position)
    }
}
