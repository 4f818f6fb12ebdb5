import VitrineJSON
import VitrineSupport

/// One step in the life of a pushed id.
package enum PushChange: Sendable {
    /// Sets the patch's keys, and removes those that are null in it.
    case merge(id: String, patch: JSONObject, time: Timestamp)
    case forget(id: String)
}

/// The data of every pushed id, with the rules for merging and the limits. The same changes in the same order always
/// give the same ledger.
package struct PushLedger {
    package struct Limits: Sendable {
        package var bytesPerID = 1 << 20
        package var ids = 10_000
        package var bytesInAll = 128 << 20
        /// Parsed, a value takes 32 to 200 bytes, though its JSON may take two.
        package var valuesInAll = 4_000_000

        package init() {}

        func refusal(of id: String, at limit: Limit) -> StoreError {
            let advice = "forget ids that are no longer needed with DELETE /widgets/ID"
            return switch limit {
            case .bytesPerID:
                StoreError(
                    .tooLarge,
                    "the data of '\(id)' would pass \(bytesPerID.bytesInWords); "
                        + "push less, or remove keys by pushing null for them")
            case .ids: StoreError(.full, "there are already \(ids) pushed ids; \(advice)")
            case .bytesInAll: StoreError(.full, "pushed data would pass \(bytesInAll.bytesInWords) in all; \(advice)")
            case .valuesInAll: StoreError(.full, "pushed data would pass \(valuesInAll) values in all; \(advice)")
            }
        }
    }

    enum Limit: String { case bytesPerID, ids, bytesInAll, valuesInAll }

    /// An id's data, with the length of its JSON.
    struct Entry {
        let stored: StoredValue
        let bytes: Int
        let values: Int

        init(stored: StoredValue, bytes: Int) {
            self.stored = stored
            self.bytes = bytes
            values = stored.value.valueCount
        }
    }

    /// Changes that are worked out but not yet stored. Each sees the ones before it, and the ledger sees none.
    struct Draft {
        /// The JSON of each id that changed, or nil for one that is forgotten.
        fileprivate(set) var rows: [String: (json: [UInt8], time: Timestamp)?] = [:]
        fileprivate var entries: [String: Entry?] = [:]
        fileprivate var addedIDs = 0
        fileprivate var addedBytes = 0
        fileprivate var addedValues = 0
    }

    let limits: Limits
    private var entries: [String: Entry] = [:]
    /// The length of all the JSON together.
    package private(set) var bytes = 0
    private var values = 0

    init(limits: Limits) {
        self.limits = limits
    }

    package var ids: some Collection<String> { entries.keys }

    package subscript(id: String) -> StoredValue? { entries[id]?.stored }

    mutating func set(_ entry: Entry?, for id: String) {
        bytes += (entry?.bytes ?? 0) - (entries[id]?.bytes ?? 0)
        values += (entry?.values ?? 0) - (entries[id]?.values ?? 0)
        entries[id] = entry
    }

    /// Adds a change to a draft, and returns what to ``set(_:for:)`` once the draft is stored.
    func stage(_ change: PushChange, in draft: inout Draft) throws(StoreError) -> (id: String, entry: Entry?) {
        switch change {
        case .merge(let id, let patch, let time):
            let old = draft.entries[id] ?? entries[id]
            let merged = JSON.object(Self.merging(patch, into: old?.stored.value.object ?? [:]))
            let json = merged.bytes
            let new = Entry(stored: StoredValue(value: merged, time: time), bytes: json.count)
            try checkRoom(for: new, replacing: old, id: id, in: draft)
            draft.replace(old, with: new, row: (json, time), id: id)
            return (id, new)
        case .forget(let id):
            draft.replace(draft.entries[id] ?? entries[id], with: nil, row: nil, id: id)
            return (id, nil)
        }
    }

    /// Checks the limit on values, which Redis cannot count. It merges only where the patch could pass that limit.
    func checkValues(merging patch: JSONObject, into id: String) throws(StoreError) {
        guard values + JSON.object(patch).valueCount > limits.valuesInAll else { return }
        var draft = Draft()
        _ = try stage(.merge(id: id, patch: patch, time: 0), in: &draft)
    }

    private static func merging(_ patch: JSONObject, into old: JSONObject) -> JSONObject {
        var merged = old
        for (key, value) in patch { merged[key] = .some(value) }
        return merged.values.contains(where: \.isNull) ? merged.filter { !$0.value.isNull } : merged
    }

    private func checkRoom(for new: Entry, replacing old: Entry?, id: String, in draft: Draft) throws(StoreError) {
        guard new.bytes <= limits.bytesPerID else { throw limits.refusal(of: id, at: .bytesPerID) }
        guard old != nil || entries.count + draft.addedIDs < limits.ids else { throw limits.refusal(of: id, at: .ids) }
        guard bytes + draft.addedBytes + new.bytes - (old?.bytes ?? 0) <= limits.bytesInAll else {
            throw limits.refusal(of: id, at: .bytesInAll)
        }
        guard values + draft.addedValues + new.values - (old?.values ?? 0) <= limits.valuesInAll else {
            throw limits.refusal(of: id, at: .valuesInAll)
        }
    }
}

extension PushLedger.Draft {
    fileprivate mutating func replace(
        _ old: PushLedger.Entry?, with new: PushLedger.Entry?, row: (json: [UInt8], time: Timestamp)?, id: String
    ) {
        addedIDs += (new == nil ? 0 : 1) - (old == nil ? 0 : 1)
        addedBytes += (new?.bytes ?? 0) - (old?.bytes ?? 0)
        addedValues += (new?.values ?? 0) - (old?.values ?? 0)
        entries.updateValue(new, forKey: id)
        rows.updateValue(row, forKey: id)
    }
}
