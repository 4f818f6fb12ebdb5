import VitrineConfig
import VitrineFormats

/// The `filter` key: keeps the rows whose fields have certain values, such as those of a variable.
package struct RowFilter: Sendable {
    fileprivate struct Condition {
        let field: FieldPath
        /// Nil for any.
        var values: Set<String>? = []
        /// A row that names no region is still among those of all regions.
        var keepsBlanks = false
    }

    fileprivate var conditions: [Condition] = []

    package init() {}

    package init(_ keys: ConfigKeys) {
        self =
            keys.optional(
                "filter", .rowFilter, "Keeps the rows whose fields have these values, such as region: $region.")
            ?? RowFilter()
    }

    var isEmpty: Bool { conditions.isEmpty }

    func apply(to records: Records) throws -> Records {
        try conditions.reduce(records) { records, condition in
            guard let values = condition.values else { return records }
            let cells = try records.labels(at: condition.field).cells
            return records.keeping(
                cells.indices.filter { cells[$0].text.map(values.contains) ?? condition.keepsBlanks })
        }
    }
}

extension Records {
    /// A field as text: a column of the rows, or else one of their `labels`, as a Prometheus series has them.
    func labels(at field: FieldPath) throws -> Column {
        let path = has(field) || !has("labels") ? field : FieldPath("labels.\(field)")
        try check(path)
        return column(path, for: .labels)
    }
}

extension ConfigValue where Value == RowFilter {
    fileprivate static var rowFilter: Self {
        let wanted = ConfigValue<[Template]>.list(of: .template(hasOwnDollars: false), orOne: true)
        return ConfigValue<[ConfigEntry<[Template]>]>.map(of: wanted).map(placeholder: RowFilter()) { entries in
            let named = Set(entries.flatMap(\.value).flatMap(\.used.keys))
            var filter = RowFilter()
            filter.conditions = try entries.map { entry in
                try entry.value.reduce(into: RowFilter.Condition(field: FieldPath(entry.name))) { condition, template in
                    let variable = template.loneVariable
                    condition.values?.formUnion(
                        try variable?.values ?? [template.filled { _, value, _ in value.joined }])
                    // All the cities of one region are not all rows, unless this filter asks for that region too.
                    guard let variable, variable.isAll, variable.parents.isSubset(of: named) else { return }
                    condition.keepsBlanks = true
                    if variable.pattern != nil { condition.values = nil }
                }
            }
            return filter
        }
    }
}
