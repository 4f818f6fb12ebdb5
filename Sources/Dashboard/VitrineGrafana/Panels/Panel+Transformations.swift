import VitrineConfig
import VitrineJSON
import VitrineSupport

extension Panel {
    /// Adds to its steps. One that cannot be made is reported, and those after it still run.
    func addTransformations() {
        for transformation in part.transformations.items {
            let (id, options) = (transformation.id.string ?? "", transformation.options)
            let what = "the transformation \(id.cut(to: 40))"
            guard !transformation.disabled.isTrue, let made = attempt(what, { try steps(for: id, options) }) else {
                transformation.dismiss()
                continue
            }
            steps += made
            if ["groupBy", "reduce", "seriesToRows"].contains(id), !made.isEmpty { hasRows = true }
            omitUnread(in: transformation, of: what)
        }
    }

    private func steps(for id: String, _ options: Part) throws(Refusal) -> [DraftKeys] {
        switch id {
        case "organize": return organize(options)
        case "filterFieldsByName":
            return [try choose("keep", options.include), try choose("drop", options.exclude)].compactMap(\.self)
        case "joinByField", "seriesToColumns":
            let mode = options.mode.choice(["outer": "outer", "inner": "inner", "outerTabular": "tabular"]) ?? "outer"
            return [
                [
                    "type": "join", "on": options.byField.string, "inner": mode == "inner" ? true : nil,
                    "pairs": mode == "outer" ? nil : true,
                ]
            ]
        case "merge": return [["type": "merge"]]
        case "seriesToRows": return [["type": "stack"]]
        case "labelsToFields":
            options.mode.accept("columns")
            return [["type": "labels", "labels": options.keepLabels.strings, "name-by": options.valueLabel.string]]
        case "groupBy": return try group(options.fields)
        case "reduce": return try reduce(options)
        case "calculateField": return try calculate(options)
        case "filterByValue": return try filter(options)
        case "renameByRegex":
            guard let written = options.regex.string else { return [] }
            let pattern = try Pattern(written.first == "/" ? written : "/\(written)/")
            return [
                [
                    "type": "rename", "pattern": pattern.text, "with": options.renamePattern.string,
                    "every-match": pattern.isGlobal ? true : nil,
                ]
            ]
        case "sortBy":
            return options.sort.items.prefix(1).compactMap { sort in
                sort.field.string.map { ["type": "sort", "by": $0, "descending": sort.desc.isTrue ? true : nil] }
            }
        case "limit": return [["type": "limit", "rows": max(options.limitField.integer ?? 10, 1)]]
        default: throw Refusal("it is not supported, so the panel shows the data without it")
        }
    }

    private func organize(_ options: Part) -> [DraftKeys] {
        let flagged = { (names: Part) in names.members.filter(\.value.isTrue).map(\.key) }
        let (kept, dropped) = (flagged(options.includeByName), flagged(options.excludeByName))
        let order = options.indexByName.members.compactMap { name, index in index.number.map { (name: name, index: $0) }
        }
        .sorted { $0.index < $1.index }.map(\.name).filter { !dropped.contains($0) }
        var names = DraftKeys()
        for (old, new) in options.renameByName.members { names[old] = new.string.map(scope.prose) }
        let lists: KeyValuePairs<String, any Drafted> = [
            "keep": kept, "drop": dropped, "order": order, "rename": names,
        ]
        return lists.map { ["type": $0, "columns": $1] }.filter { $0["columns"] != nil }
    }

    private func choose(_ type: String, _ options: Part) throws(Refusal) -> DraftKeys? {
        let (names, written) = (options.names.strings, options.pattern.string)
        guard !names.isEmpty || written != nil else { return nil }
        return ["type": type, "columns": names, "pattern": try written.map(Pattern.init)?.text]
    }

    private func group(_ fields: Part) throws(Refusal) -> [DraftKeys] {
        var (by, columns) = ([String](), DraftKeys())
        for (name, field) in fields.members {
            let (operation, calculations) = (field.operation.string, field.aggregations.strings)
            if operation == "groupby" { by.append(name) }
            for calculation in calculations where operation == "aggregate" {
                columns["\(name) (\(calculation))"] =
                    ["of": name, "reduce": try Reducers.name(of: calculation)] as DraftKeys
            }
        }
        return by.isEmpty ? [] : [["type": "group", "by": by, "columns": columns]]
    }

    private func reduce(_ options: Part) throws(Refusal) -> [DraftKeys] {
        let calculations = options.reducers.strings
        guard let first = calculations.first else { return [] }
        guard options.mode.choice(["seriesToRows": true, "reduceFields": false]) != false else {
            guard calculations.count == 1 else { throw Refusal("it has several calculations") }
            return [["type": "group", "reduce": try Reducers.name(of: first)]]
        }
        var columns = DraftKeys()
        for calculation in calculations {
            columns[Reducers.title(of: calculation)] = try Reducers.name(of: calculation)
        }
        return [["type": "reduce", "columns": columns, "labels": options.labelsToFields.isTrue ? true : nil]]
    }

    private func calculate(_ options: Part) throws(Refusal) -> [DraftKeys] {
        var step: DraftKeys = ["type": "calculate"]
        let usualName: String
        switch options.mode.string ?? "reduceRow" {
        case "reduceRow":
            let calculation = options.reduce.reducer.string ?? "sum"
            step.add(["reduce": try Reducers.name(of: calculation), "of": options.reduce.include.strings])
            usualName = Reducers.title(of: calculation)
            options.binary.dismiss()
        case "binary":
            let operands = [options.binary.left, options.binary.right].compactMap { side in
                side.matcher.id.accept("byName")
                return side.string ?? side.fixed.string ?? side.matcher.options.string
            }
            let operation = options.binary.operator.string ?? "+"
            guard operands.count == 2, ["+", "-", "*", "/"].contains(operation),
                !operands.contains(where: { $0.contains("$") })
            else {
                throw Refusal("it needs two columns or numbers, and one of + - * /")
            }
            step.add(["of": operands, "operator": operation])
            usualName = operands.joined(separator: " \(operation) ")
            options.reduce.dismiss()
            options.binary.reducer.dismiss()
        case let mode: throw Refusal("the mode \(Suggestion.quoted(mode)) is not supported")
        }
        step.add([
            "name": scope.prose(options.alias.string ?? usualName), "alone": options.replaceFields.isTrue ? true : nil,
        ])
        // Grafana first joins series by their time.
        let joins = options.timeSeries.bool != false && !hasTables && steps.isEmpty
        return (joins ? [["type": "join"]] : []) + [step]
    }

    private func filter(_ options: Part) throws(Refusal) -> [DraftKeys] {
        let signs = [
            "greater": ">", "greaterOrEqual": ">=", "lower": "<", "lowerOrEqual": "<=", "equal": "==", "notEqual": "!=",
        ]
        var isReversed = options.type.choice(["include": false, "exclude": true]) ?? false
        let tests = try options.filters.items.map { filter throws(Refusal) -> DraftKeys in
            let (id, operand) = (filter.config.id.string ?? "", filter.config.options.value.string)
            if id == "isNull", options.filters.items.count == 1 {
                isReversed.toggle()
            } else if id != "isNotNull" {
                guard let sign = signs[id], let operand, !operand.contains("$") else {
                    throw Refusal("the test \(Suggestion.quoted(id)) is not supported")
                }
                return ["column": filter.fieldName.string ?? "", "is": "\(sign) \(operand)"]
            }
            return ["column": filter.fieldName.string ?? ""]
        }
        let needsOne = options.match.choice(["any": true, "all": false]) ?? true
        return tests.isEmpty
            ? []
            : [
                [
                    "type": "where", "tests": tests, "any": needsOne && tests.count > 1 ? true : nil,
                    "not": isReversed ? true : nil,
                ]
            ]
    }
}
