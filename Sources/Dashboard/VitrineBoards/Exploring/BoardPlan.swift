import VitrineConfig
import VitrineSupport
import VitrineWidgets

/// What a board holds for one choice: its sections and the copies of its widgets, each with its place.
package final class BoardPlan {
    static let mostRepeats = 500
    static let mostWidgets = 5000

    package let choice: ResolvedChoice
    package let title: String
    package let links: [(title: String, url: String)]
    /// Nil where the widgets are left to flow.
    package let grid: Grid?
    package private(set) var sections: [PlannedSection] = []
    /// What the limits leave out.
    package private(set) var omissions: [String] = []

    init(of board: ExplorableBoard, for choice: ResolvedChoice) {
        let (definition, values) = (board.definition, choice.values)
        self.choice = choice
        grid = definition.isArranged ? definition.grid : nil
        title = definition.fullTitle.flatMap { try? $0.filled(with: values) } ?? definition.title
        links = definition.links.filter { $0.names.allSatisfy { values[$0]?.isStandIn != true } }
            .compactMap { try? $0.filled(with: values) }.map { ($0.title, $0.url) }

        var (count, leftOut) = (0, 0)
        let ids = definition.sections.map { $0.title?.value ?? "" }.madeUnique
        for (index, section) in definition.sections.enumerated() {
            let recipes = board.recipes[index]
            // In a section that is repeated over the same variable, there is only that section's value.
            let inner = recipes.map { recipe in
                repeats(
                    over: recipe.entry.value.repeatsOver == section.repeatsOver ? nil : recipe.entry.value.repeatsOver)
            }
            let size = inner.reduce(0) { $0 + $1.count }
            let items = zip(recipes, inner).map { Placement.Item(size: $0.size, area: $0.area, copies: $1.count) }
            let copies = repeats(over: section.repeatsOver)
            let fitting = copies.prefix(size == 0 ? copies.count : (Self.mostWidgets - count) / size)
            (count, leftOut) = (count + fitting.count * size, leftOut + (copies.count - fitting.count) * size)
            guard !fitting.isEmpty else { continue }

            let placement = Placement(items, columns: definition.grid.columns)
            sections += fitting.map { outer in
                var values = values
                for case let (name, option?) in outer { values[name] = choice[name]?.definition.value(of: [option]) }
                return PlannedSection(
                    id: "\(board.definition.id.value)/\(ids[index])", idSuffix: outer.first?.option?.idSuffix ?? "",
                    title: section.title.map { (try? $0.filled(with: values)) ?? $0.value },
                    isCollapsed: section.isCollapsed, rowCount: placement.rowCount, recipes: recipes
                ) {
                    let widgets = zip(recipes, zip(inner, placement.areas)).flatMap { recipe, copies in
                        zip(copies.0, copies.1).map {
                            PlannedWidget(recipe, repeated: outer + $0, at: $1, for: choice, on: board.variables)
                        }
                    }
                    guard definition.isArranged else { return widgets }
                    return widgets.sorted { ($0.area.row, $0.area.column) < ($1.area.row, $1.area.column) }
                }
            }
        }
        if leftOut > 0 {
            omissions.append(
                "A board has at most \(Self.mostWidgets) widgets, so \(leftOut) are left out. Choose fewer values.")
        }
    }

    package var widgets: [PlannedWidget] { sections.flatMap(\.widgets) }

    /// That copy, or every copy of that widget.
    package func widgets(answeringTo id: String) -> [PlannedWidget] {
        sections(holding: id).flatMap(\.widgets).filter { $0.answers(to: id) }
    }

    /// Those with that copy, or with a copy of that widget. No other section has to work out its widgets for this.
    package func sections(holding id: String) -> [PlannedSection] {
        let base = WidgetCopy.widgetID(of: id)
        return sections.filter { section in
            section.recipes.contains { $0.definition.id.value == base }
                && (id == base || id.hasPrefix(base + section.idSuffix))
        }
        .filter { $0.widgets.contains { $0.answers(to: id) } }
    }

    /// For each copy, the variable with that copy's value. There is always one copy, if only to say why it is empty.
    private func repeats(over name: Located<String>?) -> [[(name: String, option: VariableOption?)]] {
        guard let variable = name.flatMap({ choice[$0.value] }) else { return [[]] }
        let options = variable.value == nil ? [] : variable.chosenOptions
        let omission =
            "\(variable.title) has \(options.count) values, and only the first \(Self.mostRepeats) get a copy. Choose fewer."
        if options.count > Self.mostRepeats, !omissions.contains(omission) { omissions.append(omission) }
        return options.isEmpty
            ? [[(variable.name, nil)]] : options.prefix(Self.mostRepeats).map { [(variable.name, $0)] }
    }
}

package final class PlannedSection {
    package let id: String
    /// Nil for the board's own widgets.
    package let title: String?
    /// Whether it is closed until a viewer opens it.
    package let isCollapsed: Bool
    package let rowCount: Int
    /// In reading order. They are worked out only if somebody asks, as nobody may for a closed section.
    package private(set) lazy var widgets = plan()
    let recipes: [WidgetRecipe]
    /// What its id, and that of each of its widgets, has for the value that it is repeated for.
    fileprivate let idSuffix: String
    private let plan: () -> [PlannedWidget]

    init(
        id: String, idSuffix: String, title: String?, isCollapsed: Bool, rowCount: Int, recipes: [WidgetRecipe],
        plan: @escaping () -> [PlannedWidget]
    ) {
        (self.id, self.title, self.isCollapsed, self.rowCount) = (id + idSuffix, title, isCollapsed, rowCount)
        (self.idSuffix, self.recipes, self.plan) = (idSuffix, recipes, plan)
    }
}
