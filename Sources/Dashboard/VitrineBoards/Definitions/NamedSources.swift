import VitrineConfig
import VitrineSources
import VitrineWidgets

/// The file's named sources, which each board reads with its own variables.
typealias NamedSources = [String: Templated<SourceDefinition>]

extension NamedSources {
    /// The names among these, and those of all the sources that any of them is made of.
    func names(in references: [SourceReference]) -> [String] {
        var found: [String] = []
        func add(_ name: Located<String>) {
            guard !found.contains(name.value) else { return }
            found.append(name.value)
            self[name.value]?.value.memberNames.forEach(add)
        }
        for reference in references {
            switch reference {
            case .named(let name): add(name)
            case .inline(let definition): definition.memberNames.forEach(add)
            }
        }
        return found
    }

    func templates(of references: [SourceReference]) -> [Templated<SourceDefinition>] {
        names(in: references).compactMap { self[$0] }
    }

    /// An inline source has been filled along with whatever holds it.
    func definition(of reference: SourceReference, with variables: VariableValues) throws -> SourceDefinition {
        switch reference {
        case .inline(let definition):
            return definition.including(
                try definition.memberNames.map { try self.definition(of: .named($0), with: variables) })
        case .named(let name):
            guard let template = self[name.value], !includesItself(name.value) else {
                throw ConfigFault("there is no source \(name.quoted)")
            }
            return try definition(of: .inline(template.filled(with: variables)), with: variables)
        }
    }

    /// Reports the members of that source that are missing, or that lead back to themselves.
    func checkMembers(of source: SourceDefinition, _ keys: ConfigKeys) {
        for member in source.memberNames {
            keys.require(member, among: self.keys.sorted(), called: "source")
            if includesItself(member.value) {
                keys.reject(member, "sources: \(member.quoted) would be a part of itself")
            }
        }
    }

    private func includesItself(_ name: String) -> Bool {
        self[name].map { names(in: [.inline($0.value)]).contains(name) } ?? false
    }
}
