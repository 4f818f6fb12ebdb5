import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

/// What the body of a check's reply must and must not hold.
struct BodyExpectations: Sendable {
    /// A test of one field of JSON.
    fileprivate struct Test: Sendable {
        let written: String
        /// Nil for a bare value, which the field must be.
        let condition: Condition?

        func holds(for value: JSON) -> Bool {
            guard let condition else {
                // Text is compared as text, since version 1.10 is not version 1.1.
                return value.double.map { $0 == written.plainNumber } ?? ((value.string ?? value.text) == written)
            }
            let number = value.double ?? (condition.operand.double == nil ? nil : value.string?.plainNumber)
            return condition.holds(for: number.map(Cell.number) ?? .text(value.string ?? value.text))
        }
    }

    private let wanted: String?
    private let unwanted: [String]
    private let fields: [(path: FieldPath, tests: [Test])]

    init(_ keys: ConfigKeys) {
        wanted = keys.optional("contains", .text.takingVariables(.plain), "Text that the reply must hold.")
        let text = ConfigValue<String>.text.takingVariables(.plain).validated("it cannot be empty") { !$0.isEmpty }
        unwanted = keys.optional("absent", .list(of: text, orOne: true), "Text that the reply must not hold.") ?? []
        let entries = keys.optional(
            "json", .map(of: .list(of: .test, orOne: true)),
            "Fields of the reply, each with its value or a condition, such as {status: ok, queue.depth: \"< 100\"}.")
        fields = (entries ?? []).map { (FieldPath($0.name), $0.value) }
    }

    var isEmpty: Bool { wanted == nil && unwanted.isEmpty && fields.isEmpty }

    /// Nil if all are met.
    func fault(in response: ClientResponse, hiding redactor: Redactor) -> String? {
        if wanted != nil || !unwanted.isEmpty {
            let encoding = TextEncoding(declaredBy: response.body, contentType: response.headers["Content-Type"])
            let body = TextEncoding.decode(response.body, declared: encoding)
            if let wanted, !body.containsBytes(of: wanted) { return "The reply lacks the expected text." }
            if let found = unwanted.first(where: body.containsBytes(of:)) {
                return "The reply holds \(Suggestion.quoted(redactor.redact(found)))."
            }
        }
        guard !fields.isEmpty else { return nil }
        guard let json = try? JSON(parsing: response.body) else { return "The reply is not JSON." }
        for (path, tests) in fields {
            guard let value = path.find(in: json) else { return "The reply has no field \(path)." }
            guard let failed = tests.first(where: { !$0.holds(for: value) }) else { continue }
            let found = value.isScalar ? redactor.redact(value.text).cut(to: 80) : value.kindName
            return "\(path) is \(found), and should be \(failed.written)."
        }
        return nil
    }
}

extension ConfigValue where Value == BodyExpectations.Test {
    fileprivate static var test: Self {
        ConfigValue<String>.text.map(placeholder: Value(written: "", condition: nil)) { text in
            guard Condition.isMeant(by: text) else {
                return Value(written: text, condition: nil)
            }
            guard let condition = Condition(parsing: text) else {
                throw ConfigFault("expected a value, or a condition such as \"< 100\" or \"!= down\"")
            }
            return Value(written: text, condition: condition)
        }
    }
}
