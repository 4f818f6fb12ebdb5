import VitrineConfig
import VitrineSources
import VitrineSupport
import VitrineWidgets

/// One variable, as far as a choice could be met.
package struct ChosenVariable {
    package let name: String
    let definition: VariableDefinition
    package internal(set) var options: VariableOptions?
    /// As an address has them, with `$__all` for All.
    package internal(set) var chosen: [String] = []
    /// Nil while there are no options, or none that could be chosen.
    package internal(set) var value: VariableValue?
    /// Why its options are missing or may be out of date.
    package internal(set) var failure: String?
    /// Whether newer options are on their way.
    var isAwaited = false
    /// Why it has no value. Nil while that is only a matter of time.
    var obstacle: String?
    /// The source that it waits for: its own, or that of a variable that it depends on.
    var source: LiveSource?
    /// Those of the values asked for that count.
    var accepted: [String] = []
    /// What was asked for and is not on offer, as a clause.
    var refusal: String?
    /// Says so if the file's default is not on offer.
    var missingDefault: String?

    package var title: String { definition.title ?? name.asTitle }
    package var isHidden: Bool { definition.isHidden }
    package var isMultiple: Bool { definition.isMultiple }
    package var offersAll: Bool { definition.offersAll }
    package var isLoading: Bool { value == nil && obstacle == nil }

    /// Its failure, in sentences that stand alone.
    var trouble: String? {
        failure.map { "The options of \(title) \(options == nil ? "cannot be read" : "may be out of date"). \($0)" }
    }

    package func offers(_ value: String) -> Bool { definition.offers(value, among: options) }

    /// The options that it stands for, one by one.
    var chosenOptions: [VariableOption] {
        value?.isAll == true ? options?.items ?? [] : chosen.compactMap { options?[$0] }
    }

    /// Takes what is on offer of `asked`, or else the default. With `isStrict`, nothing stands in for what was asked.
    mutating func choose(_ asked: [String], among options: VariableOptions, first: String?, isStrict: Bool) {
        self.options = options
        let asked = asked.map { definition.meaning(of: $0, among: options) }.uniqued()
        let unknown = asked.filter { !offers($0) }
        accepted = asked.filter(offers)
        // It may be among the options that are coming.
        guard unknown.isEmpty || !isAwaited else { return accepted = asked }
        if !unknown.isEmpty {
            refusal = "\(Self.list(unknown)) not on offer for \(title)"
        } else if accepted.count > 1, !isMultiple {
            refusal = "\(title) takes one value, and was given \(accepted.count)"
        }
        if !isMultiple { accepted = Array(accepted.prefix(1)) }

        chosen = accepted.isEmpty && (asked.isEmpty || !isStrict) ? takeDefault(first: first) : accepted
        if chosen.contains(BoardChoice.all) {
            chosen = [BoardChoice.all]
            if !options.items.isEmpty || definition.allPattern != nil { value = definition.value(ofAll: options) }
        } else if !chosen.isEmpty {
            let picked = chosen.compactMap { options[$0] }
            (chosen, value) = (picked.map(\.value), definition.value(of: picked))
        }
        if value == nil, definition.isLenient, options.items.isEmpty, asked.count == accepted.count || !isStrict {
            value = definition.value(of: [VariableOption("", title: offersAll ? "All" : "None")])
        }
        if value == nil {
            obstacle = (options.items.isEmpty ? nil : refusal).map { $0 + "." } ?? "\(title) has no options."
        }
    }

    private mutating func takeDefault(first: String?) -> [String] {
        let missing = definition.defaults.filter { !offers($0) }
        if !missing.isEmpty, !definition.isLenient {
            missingDefault = "The default \(Self.list(missing)) not on offer for \(title)"
        }
        let offered = definition.defaults.filter(offers)
        return !offered.isEmpty ? offered : offersAll ? [BoardChoice.all] : first.map { [$0] } ?? []
    }

    private static func list(_ values: [String]) -> String {
        let names = values.prefix(3).map { $0 == BoardChoice.all ? "All" : Suggestion.quoted($0) }
        let more = values.count > 3 ? " and \(values.count - 3) more" : ""
        return names.joined(separator: ", ") + more + (values.count == 1 ? " is" : " are")
    }
}
