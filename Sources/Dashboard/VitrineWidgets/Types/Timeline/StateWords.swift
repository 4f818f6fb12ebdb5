import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Gives each state that is a word a number, so that it is drawn as a figure with a mapping is.
struct StateWords: Sendable {
    private static let most = 200

    /// Mappings from each number to its word, and its level.
    let scale: Scale
    private let states: [(cell: Cell, level: Level)]
    private let codes: [String: Int]
    private let levelOfNothing: Level

    /// Nil if all are numbers. Without thresholds, the words of a status have their usual levels.
    init?(in series: [Column], format: NumberFormat, thresholds: Thresholds) throws {
        guard series.contains(where: { $0.cells.contains { !$0.isBlank && $0.number == nil } }) else { return nil }
        let cells = series.flatMap { $0.cells.filter { !$0.isBlank }.uniqued { $0 } }.uniqued(by: Self.key)
        guard cells.count <= Self.most else {
            throw WidgetError(
                "There are \(cells.count) different states, too many to show. Pick another field with \"value:\".")
        }
        states = cells.map { cell in
            let usual = Level(word: cell.json) ?? (cell.text == nil ? nil : Level(serviceState: cell.json))
            return (cell, thresholds.isEmpty ? usual ?? .ok : thresholds.level(of: cell))
        }
        codes = Dictionary(uniqueKeysWithValues: zip(cells.map(Self.key), 0...))
        levelOfNothing = thresholds.isEmpty && cells.allSatisfy { Level(word: $0.json) == nil } ? .ok : .unknown

        var scale = Scale(format: NumberFormat(), zones: [])
        for (code, state) in states.enumerated() {
            let (look, number) = (format.mappings.look(of: state.cell), Double(code))
            let isUp = Level(service: state.cell.json) == .ok && state.cell.number == nil && state.level == .ok
            scale.format.mappings.append(
                Mapping(
                    match: .numbers([number...number]), text: look.text ?? state.cell.json.displayText,
                    color: look.color ?? (isUp ? "green" : nil)))
            if state.level != .ok { scale.zones?.append(LevelZone(numbers: number...number, level: state.level)) }
        }
        self.scale = scale
    }

    func coded(_ column: Column) -> Column {
        var known: [Cell: Cell] = [.missing: .missing, .absent: .absent]
        let cells = column.cells.map { cell in
            let coded = known[cell] ?? Cell(codes[Self.key(cell)].map(Double.init))
            known[cell] = coded
            return coded
        }
        return Column(column.name, .number, cells)
    }

    func judge(_ cell: Cell, named name: String) -> Finding {
        Finding(name: name, level: cell.number.map { states[Int($0)].level } ?? levelOfNothing, figure: cell)
    }

    func word(for code: JSON) -> JSON { code.int.map { states[$0].cell.json } ?? .null }

    /// `Down` and `down ` are one state.
    private static func key(_ cell: Cell) -> String { cell.json.wholeText.stripped.lowercased() }
}
