import VitrineConfig
import VitrineWidgets

/// What a board holds for one choice: its sections and the copies of its widgets, each with its place.
package final class BoardPlan {
    static let mostRepeats = 500
    static let mostWidgets = 5000

    package let choice: ResolvedChoice
    package let title: String
    package let tabTitle: String
    package let links: [(title: String, url: String)]
    /// Nil where the widgets are left to flow.
    package let grid: Grid?
    package private(set) var sections: [PlannedSection] = []
    /// What the file has to say, and what the limits leave out.
    package private(set) var notices: [String] = []

    init(of board: ExplorableBoard, for choice: ResolvedChoice) {
        let (definition, values) = (board.definition, choice.values)
        (self.choice, tabTitle) = (choice, definition.title)
        grid = definition.isArranged ? definition.grid : nil
        title = definition.fullTitle.flatMap { try? $0.filled(with: values) } ?? definition.title
        links = definition.links.filter { $0.names.allSatisfy { values[$0]?.isStandIn != true } }
            .compactMap { try? $0.filled(with: values) }.map { ($0.title, $0.url) }

        notices = [definition.notice].compactMap(\.self)
        var (room, leftOut) = (Self.mostWidgets, 0)
        let names = definition.sections.map { $0.title?.value ?? "" }.madeUnique
        for (index, section) in definition.sections.enumerated() {
            let id = "\(definition.id.value)/\(names[index])"
            leftOut += add(section, as: id, of: board.recipes[index], on: board, room: &room)
        }
        if leftOut > 0 {
            notices.append(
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

    /// Adds as many of a section's copies as there is room for, and tells how many widgets that leaves out.
    private func add(
        _ section: SectionDefinition, as id: String, of recipes: [WidgetRecipe], on board: ExplorableBoard,
        room: inout Int
    ) -> Int {
        let outer = section.repeatsOver?.value
        let widgets = recipes.map { recipe in
            // In a section that is repeated over the same variable, there is only that section's value.
            let inner = recipe.entry.value.repeatsOver.flatMap { $0.value == outer ? nil : $0.value }
            let basis = WidgetBasis(
                recipe, repeatedOver: [outer, inner].compactMap { $0 }, for: choice, on: board.variables)
            return (basis: basis, copies: repetitions(over: inner))
        }
        let (size, copies) = (widgets.reduce(0) { $0 + $1.copies.count }, repetitions(over: outer))
        let fitting = copies.prefix(size == 0 ? copies.count : room / size)
        room -= fitting.count * size
        guard !fitting.isEmpty else { return copies.count * size }

        let items = widgets.map {
            Placement.Item(
                size: $0.basis.recipe.size, area: $0.basis.recipe.area, copies: $0.copies.count,
                sharing: $0.basis.recipe.entry.value.copiesPerRow)
        }
        let placement = Placement(items, columns: board.definition.grid.columns)
        var places = zip(widgets, placement.areas).flatMap { widget, areas in
            zip(widget.copies, areas).map { (basis: widget.basis, copy: $0, area: $1) }
        }
        if grid != nil { places.sort { ($0.area.row, $0.area.column) < ($1.area.row, $1.area.column) } }
        let common = choice.values
        sections += fitting.map { [places] copy in
            var values = common
            for (name, option) in copy { values[name] = choice[name]?.definition.value(of: [option]) }
            return PlannedSection(
                id: id, idSuffix: copy.first?.option.idSuffix ?? "",
                title: section.title.map { (try? $0.filled(with: values)) ?? $0.value },
                isCollapsed: section.isCollapsed,
                rowCount: placement.rowCount, recipes: recipes
            ) {
                places.map { PlannedWidget($0.basis, for: copy + $0.copy, at: $0.area) }
            }
        }
        return (copies.count - fitting.count) * size
    }

    /// For each copy, the value that it stands for, if any. There is always one copy, if only to say why it is empty.
    private func repetitions(over name: String?) -> [[Repetition]] {
        guard let variable = name.flatMap({ choice[$0] }), variable.value != nil else { return [[]] }
        let options = variable.chosenOptions
        let omission =
            "\(variable.title) has \(options.count) values, and only the first \(Self.mostRepeats) get a copy. Choose fewer."
        if options.count > Self.mostRepeats, !notices.contains(omission) { notices.append(omission) }
        return options.isEmpty ? [[]] : options.prefix(Self.mostRepeats).map { [(variable.name, $0)] }
    }
}
