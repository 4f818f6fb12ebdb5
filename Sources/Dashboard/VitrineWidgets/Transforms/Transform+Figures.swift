import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineSupport

// The steps that work out new figures.
extension Transform {
    private enum Operation: String, CaseIterable {
        case add = "+"
        case subtract = "-"
        case multiply = "*"
        case divide = "/"

        func apply(_ left: Double, _ right: Double) -> Double? {
            let result =
                switch self {
                case .add: left + right
                case .subtract: left - right
                case .multiply: left * right
                case .divide: left / right
                }
            return result.isFinite ? result : nil
        }
    }

    static func group(_ keys: ConfigKeys) -> Step {
        let by =
            keys.optional("by", .list(of: .text, orOne: true), "The columns that agree. Without any, all rows are one.")
            ?? []
        let figure = ConfigValue<(of: String, reducer: Reducer)>.section { keys in
            (
                keys.required("of", .text, "The column that it is made from."),
                keys.required("reduce", .choice(Reducer.self), "How.")
            )
        }
        let made = keys.optional("columns", .map(of: figure), "The other columns of the result, by name.") ?? []
        let usual = keys.optional(
            "reduce", .choice(Reducer.self), "Reduces every other column of figures too, under its own name.")
        let takesText = keys.optional("text", .bool, "Whether that goes for the columns of text too.") ?? false
        return { frames in
            frames.compactMap { frame in
                let shared = frame.fields.filter { by.contains($0.name) }
                guard !shared.isEmpty || by.isEmpty else { return nil }
                let groups = frame.groups(by: shared)
                let reduced = frame.fields.filter { !by.contains($0.name) }.flatMap { field in
                    let own = made.filter { $0.value.of == field.name }.map {
                        $0.value.reducer.reduce(field, in: groups, as: $0.name)
                    }
                    guard own.isEmpty, let usual, field.kind == .number || takesText && field.kind == .text else {
                        return own
                    }
                    return [usual.reduce(field, in: groups, as: field.name)]
                }
                return Frame(fields: Frame(fields: shared).picking(groups.map(\.first)).fields + reduced)
            }
        }
    }

    static func reduce(_ keys: ConfigKeys) -> Step {
        let made = keys.required("columns", .map(of: .choice(Reducer.self)), "The figures of each row, by name.")
        let hasLabels = keys.optional("labels", .bool, "Whether each label gets a column too.") ?? false
        return { frames in
            let rows = frames.flatMap(\.figures).map { field in
                let labels = (hasLabels ? field.labels : [:]).map {
                    Frame.Field(name: $0, kind: .text, cells: [Cell($1.string)])
                }
                let figures = made.map {
                    Frame.Field(name: $0.name, kind: .number, cells: [$0.value.reduce(field.cells)])
                }
                return Frame(
                    fields: [Frame.Field(name: "Field", kind: .text, cells: [.text(field.name)])] + labels + figures)
            }
            return [try Frame(stacking: rows)]
        }
    }

    static func calculate(_ keys: ConfigKeys) -> Step {
        let name = keys.required("name", .text.takingVariables(.prose), "The new column's name.")
        let operands = keys.optional(
            "of", .list(of: .text), "Its columns, or numbers; every column of figures if unset.")
        let reducer = keys.optional("reduce", .choice(Reducer.self), "How a row's figures become one.")
        let operation = keys.optional("operator", .choice(Operation.self), "What is done with the two of them.")
        let isAlone = keys.optional("alone", .bool, "Whether it takes the place of all columns but the time.") ?? false
        if keys.has("reduce") == keys.has("operator") { keys.reject("give either \"reduce\" or \"operator\"") }
        if operation != nil, operands?.count != 2 {
            keys.reject("operator", "it needs two columns or numbers in \"of\"")
        }
        return { frames in
            frames.map { frame in
                let columns =
                    operands?.map { operand in
                        frame[operand]?.cells ?? frame.rows.map { _ in Cell(operand.plainNumber) }
                    } ?? frame.figures.map(\.cells)
                let cells = frame.rows.map { row in
                    let figures = columns.map { Cell($0[row].json.numeric) }
                    guard let operation else { return reducer?.reduce(figures) ?? .missing }
                    guard let left = figures.first?.number, let right = figures.last?.number else { return .missing }
                    return Cell(operation.apply(left, right))
                }
                let kept = isAlone ? [frame.time].compactMap(\.self) : frame.fields
                return Frame(fields: kept + [Frame.Field(name: name, kind: .number, cells: cells)]).numberingRepeats
            }
        }
    }
}
