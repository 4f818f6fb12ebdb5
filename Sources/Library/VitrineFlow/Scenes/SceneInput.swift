import VitrineJSON
import VitrineRx

struct SceneInput {
    let name: String
    /// Checks a posted value and returns its delivery, so that a wrong value changes nothing.
    let prepare: (JSON) throws -> () -> Void
    var finish: () -> Void = {}
}

/// Why an Input was refused. A refused Input changes nothing.
package enum InputError: Error, Equatable, CustomStringConvertible {
    case unknownName(String, known: [String])
    case wrongValue(name: String, cause: String)
    case sceneGone(String)
    case sceneCovered(String)

    package var description: String {
        switch self {
        case .unknownName(let name, let known):
            let advice = known.isEmpty ? "this scene takes none" : "use one of: \(known.joined(separator: ", "))"
            return "There is no Input named \"\(name.prefix(64))\"; \(advice)."
        case .wrongValue(let name, let cause):
            return "The value of \"\(name)\" is wrong: \(cause)"
        case .sceneGone(let id):
            return "The scene \"\(id.prefix(80))\" is not on screen; the latest navigation event lists those that are."
        case .sceneCovered(let id):
            return "The scene \"\(id)\" is covered; close what is on top of it first."
        }
    }
}

/// A value that an Input does not take.
package struct WrongValue: Error, CustomStringConvertible {
    package let description: String

    package init(expected: String) { description = "expected \(expected)" }

    package init(offered: [String]) { self.init(expected: "one of: \(offered.joined(separator: ", "))") }
}

extension Scene {
    /// Declares an Input that carries no value, such as a tap. Declare Inputs before presenting the scene.
    public func input(_ name: String) -> Signal<Void> {
        input(name) { _ in }
    }

    /// Declares an Input that carries a value. One that does not decode is refused and never emitted.
    public func input<Value: Decodable>(_ name: String, as type: Value.Type) -> Signal<Value> {
        input(name) { [dates] in try $0.decode(type, dates: dates) }
    }

    package func input<Value>(_ name: String, reading read: @escaping (JSON) throws -> Value) -> Signal<Value> {
        let subject = PublishSubject<Value>()
        let prepare = { (json: JSON) in
            let value = try read(json)
            return { subject.onNext(value) }
        }
        inputs.append(SceneInput(name: name, prepare: prepare, finish: subject.onCompleted))
        return Signal(raw: subject)
    }

    var inputNames: [String] {
        guard base != nil || inputs.count > 1 else { return inputs.map(\.name) }
        return inputs.reduce(into: base?.inputNames ?? []) { if !$0.contains($1.name) { $0.append($1.name) } }
    }

    func receive(_ name: String, value: JSON) throws(InputError) {
        var matches: [SceneInput] = []
        eachLayer { matches += $0.inputs.filter { $0.name == name } }
        if matches.isEmpty, name == "~expect" { return try expectOutputs(value) }
        guard !matches.isEmpty else { throw .unknownName(name, known: inputNames) }
        do {
            for deliver in try matches.map({ try $0.prepare(value) }) { deliver() }
        } catch {
            throw .wrongValue(name: name, cause: "\(error)")
        }
    }

    /// Only the server can tell an Output that has no value yet from one that is misspelt, so a page asks.
    private func expectOutputs(_ names: JSON) throws(InputError) {
        guard let wanted = try? names.decode([String].self) else {
            throw .wrongValue(name: "~expect", cause: "expected a list of the names of Outputs")
        }
        var known: [String] = []
        eachLayer { known += $0.outputs.all.map(\.name) }
        let missing = wanted.filter { !known.contains($0) }.prefix(16).map { "\"\($0.prefix(64))\"" }
        guard !missing.isEmpty else { return }
        let advice = known.isEmpty ? "it has none" : "it has: \(known.joined(separator: ", "))"
        throw .wrongValue(
            name: "~expect",
            cause: "the scene \"\(kind)\" has no Output named \(missing.joined(separator: " or ")); \(advice).")
    }
}
