import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Gives each state that is a word a number, so that it is drawn as a figure with a mapping is.
struct StateWords: Sendable {
    private static let most = 200

    /// Mappings from each number to its word, and its level.
    let scale: Scale
    /// False is then always 0, and true 1.
    let areTruths: Bool
    private let states: [(cell: Cell, level: Level)]
    private let codes: [String: Int]
    private let levelOfNothing: Level

    /// Nil if all are numbers. Without thresholds, the words of a status have their usual levels.
    init?(in series: [Column], format: NumberFormat, thresholds: Thresholds) throws {
        guard series.contains(where: { $0.cells.contains { !$0.isBlank && $0.number == nil } }) else { return nil }
        areTruths = series.allSatisfy { $0.kind == .boolean }
        let cells: [Cell] =
            areTruths
            ? [.boolean(false), .boolean(true)]
            : series.flatMap { $0.cells.filter { !$0.isBlank }.uniqued() }.uniqued(by: Self.key)
        guard cells.count <= Self.most else {
            throw WidgetError(
                "There are \(cells.count) different states, too many to show. Pick another field with \"value:\".")
        }
        let usual = cells.map { Level(word: $0.json) ?? Level(serviceState: $0.json) }
        // True and false can be tested as 1 and 0 too, which is how Prometheus has them.
        let areNumbers = areTruths && thresholds.comparesNumbers
        states = cells.enumerated().map { code, cell in
            (
                cell,
                thresholds.isEmpty
                    ? usual[code] ?? .ok : thresholds.level(of: areNumbers ? .number(Double(code)) : cell)
            )
        }
        codes = Dictionary(uniqueKeysWithValues: zip(cells.map(Self.key), 0...))
        levelOfNothing = thresholds.isEmpty && usual.allSatisfy { $0 == nil } ? .ok : .unknown

        var scale = Scale(format: NumberFormat(), zones: [])
        for (code, state) in states.enumerated() {
            let number = Double(code)
            let look = format.mappings.look(of: state.cell, or: areTruths ? .number(number) : nil)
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
