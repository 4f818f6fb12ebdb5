/// One section of a plan, or one copy of a section.
package final class PlannedSection {
    package let id: String
    /// Nil for widgets under no heading.
    package let title: String?
    /// Whether it is closed until a viewer opens it.
    package let isCollapsed: Bool
    package let rowCount: Int
    /// In reading order. They are worked out only if somebody asks, as nobody may for a closed section.
    package private(set) lazy var widgets = plan()
    let recipes: [WidgetRecipe]
    /// What its id, and that of each of its widgets, has for the value that it is repeated for.
    let idSuffix: String
    private let plan: () -> [PlannedWidget]

    init(
        id: String, idSuffix: String, title: String?, isCollapsed: Bool, rowCount: Int, recipes: [WidgetRecipe],
        plan: @escaping () -> [PlannedWidget]
    ) {
        (self.id, self.title, self.isCollapsed, self.rowCount) = (id + idSuffix, title, isCollapsed, rowCount)
        (self.idSuffix, self.recipes, self.plan) = (idSuffix, recipes, plan)
    }
}
