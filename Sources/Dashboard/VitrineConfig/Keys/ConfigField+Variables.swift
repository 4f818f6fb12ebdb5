import VitrineSupport

// How a board's variables get into a value.
extension ConfigField {
    /// Whatever looks like a variable in it, or in the values inside it.
    var variableNames: Set<String> {
        switch node.content {
        case .scalar(let text, _): text.utf8.contains(UInt8(ascii: "$")) ? Set(template?.names ?? []) : []
        case .list(let items): Set(items.flatMap { child($0).variableNames })
        case .map(let entries): Set(entries.flatMap { child($0.value).variableNames })
        }
    }

    /// Whether it may use a variable whose real value is not known.
    var awaitsValues: Bool {
        guard let template else { return false }
        return variables == nil ? !template.names.isEmpty : template.used.values.contains(where: \.isStandIn)
    }

    func text(filling template: Template) -> String? {
        guard variables != nil else { return template.written }
        guard escaping == nil || checkNames(in: template, isStrict: refusesUnknownNames) else { return nil }
        do {
            return try template.filled { _, value, before throws(ConfigFault) in
                guard let escaping else { throw ConfigFault("cannot be used in this key; write $$ for a dollar") }
                return try escaping.spell(value, before)
            }
        } catch {
            report(error.description)
            return nil
        }
    }

    /// Reports a name that was meant to be a variable's, and tells whether there is none.
    func checkNames(in template: Template, isStrict: Bool) -> Bool {
        guard let variables, template.names.contains(where: { variables[$0] == nil }) else { return true }
        let known = variables.keys.sorted()
        let unknown = template.names.first { name in
            !known.contains(name)
                && (isStrict || escaping?.catchesSlips == true && Suggestion.nearest(to: name, among: known) != nil)
        }
        guard let unknown else { return true }
        let advice = Suggestion.advice(for: unknown, among: known, called: "variables")
        report("unknown variable $\(unknown) (write $$ for a dollar); \(advice)")
        return false
    }
}
