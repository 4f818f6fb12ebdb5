import VitrineConfig
import VitrineJSON
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// What the file says about one of a board's variables.
struct VariableDefinition {
    /// The interval that follows the board's range.
    static let automaticInterval = "auto"

    let title: String?
    let source: SourceReference?
    let reader: OptionReader
    /// Nil if they come from a source.
    let fixedOptions: VariableOptions?
    let isInterval: Bool
    let isConstant: Bool
    let isMultiple: Bool
    let offersAll: Bool
    let allPattern: String?
    let isHidden: Bool
    /// Whether it goes on, without a word, when its default or all its options are missing.
    let isLenient: Bool
    let defaults: [String]
    let fingerprint: JSON
    private let automaticSteps: Int?
    private let leastAutomatic: Duration

    init(_ keys: ConfigKeys, registry: SourceRegistry) {
        title = keys.optional("title", .text, "Its picker's label.")
        let listed = keys.optional("options", .list(of: .option), "Its options, if they are always the same.")
        source = keys.optional("source", .sourceReference(in: registry), "The source that its options come from.")
        let constant = keys.optional("constant", .text, "Its only value, for a variable that nobody chooses.")
        let intervals = keys.optional("intervals", .list(of: .interval), "Lengths of time to choose from, or auto.")
        reader = OptionReader(keys)
        (isInterval, isConstant) = (intervals != nil, constant != nil)
        isMultiple = keys.optional("multiple", .bool, "Whether several options can be chosen.") ?? false
        offersAll = keys.optional("all", .bool, "Whether it offers All, which stands for every option.") ?? false
        allPattern = keys.optional("all-pattern", .pattern, "What All matches in PromQL, in place of every option.")
        isHidden = keys.optional("hidden", .bool, "Whether the page leaves its picker out.") ?? isConstant
        isLenient =
            keys.optional("lenient", .bool, "Whether it is empty without options, and lets a lost default go.") ?? false
        automaticSteps = keys.optional(
            "auto-steps", .integer(in: 1...10_000), "Makes auto the round step that gives about that many.")
        leastAutomatic =
            keys.optional("auto-least", .duration, "The shortest that auto gets; 1m if unset.") ?? .seconds(60)
        let given = keys.optional(
            "default", .list(of: .located(.text), orOne: true), "What is chosen at first; All or the first if unset.")
        defaults = given?.map(\.value) ?? []
        fingerprint = keys.fingerprint

        let written = listed ?? (intervals ?? constant.map { [$0] })?.map { VariableOption($0) }
        do {
            fixedOptions = try written.map(reader.arranged).map(VariableOptions.init)
        } catch {
            fixedOptions = nil
            keys.reject("options", "\(error)")
        }
        check(keys, defaults: given ?? [])
    }

    private func check(_ keys: ConfigKeys, defaults: [Located<String>]) {
        if ["options", "source", "constant", "intervals"].count(where: keys.has) != 1 {
            keys.reject("a variable needs one of \"options\", \"source\", \"constant\" and \"intervals\"")
        }
        if fixedOptions?.items.isEmpty == true { keys.reject("the variable has no options") }
        for key in ["multiple", "all"] where keys.has(key) && (isInterval || isConstant) {
            keys.reject(key, "it goes only with \"options\" or \"source\"")
        }
        if allPattern != nil, !offersAll { keys.reject("all-pattern", "it needs \"all: true\" beside it") }
        if defaults.count > 1, !isMultiple { keys.reject("default", "several values need \"multiple: true\"") }
        for value in defaults where value.value == BoardChoice.all && !offersAll {
            keys.reject(value, "default: All needs \"all: true\"")
        }
        guard let fixedOptions else { return }
        for value in defaults where value.value != BoardChoice.all {
            keys.require(value, among: fixedOptions.values, called: "option")
        }
    }

    /// What `auto` stands for in a range of that length.
    func interval(for length: Duration) -> Duration {
        max(
            automaticSteps.map(length.roundStep) ?? .seconds((length / .seconds(30 * 60)).rounded() * 60),
            leastAutomatic)
    }

    /// Grafana's addresses spell All in both ways.
    func meaning(of asked: String, among options: VariableOptions) -> String {
        asked == "All" && options[asked] == nil && offersAll ? BoardChoice.all : asked
    }

    func offers(_ value: String, among options: VariableOptions?) -> Bool {
        value == BoardChoice.all ? offersAll : options?[value] != nil
    }

    /// `options` must not be empty, unless it is All.
    func value(of options: [VariableOption]) -> VariableValue {
        let (titles, most) = (options.map(\.title), 5)
        let more = titles.count > most ? " and \(titles.count - most) more" : ""
        var value = VariableValue(options.map(\.value), text: titles.prefix(most).joined(separator: ", ") + more)
        (value.isList, value.isFixed) = (isMultiple || offersAll, source == nil)
        return value
    }

    func value(ofAll options: VariableOptions) -> VariableValue {
        var value = value(of: [])
        (value.values, value.text, value.isAll, value.pattern) = (options.values, "All", true, allPattern)
        return value
    }

    /// A value to try the file's queries and addresses with, before there is a real one.
    var standIn: VariableValue {
        let option = isInterval ? VariableOption("1m") : fixedOptions?.items.first
        var value = value(of: [option ?? VariableOption("1", title: "…")])
        value.isStandIn = option == nil
        return value
    }
}

extension ConfigValue where Value == VariableOption {
    fileprivate static var option: Self {
        let described = section { keys in
            VariableOption(
                keys.required("value", .text, "What the variable stands for."),
                title: keys.optional("title", .text, "What the picker shows for it."))
        }
        return either(scalar: ConfigValue<String>.text.map { VariableOption($0) }, section: described)
    }
}

extension ConfigValue where Value == String {
    /// As PromQL spells it.
    fileprivate static var interval: Self {
        parsed(placeholder: "1m", expecting: "auto, or a duration such as 30s, 5m or 1h") { text in
            text == VariableDefinition.automaticInterval
                ? text : Duration(written: text).flatMap { $0 > .zero ? $0.written : nil }
        }
    }
}
