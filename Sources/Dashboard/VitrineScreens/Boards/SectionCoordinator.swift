import VitrineBoards
import VitrineFlow
import VitrineRx
import VitrineSupport

/// Shows a section's heading, by which a viewer opens and closes it.
final class SectionCoordinator: Coordinator<Never> {
    let section: BehaviorRelay<BoardLayout.Section>
    private let explorer: Explorer
    private let collapse: (Bool) -> Void

    init(_ section: BoardLayout.Section, of explorer: Explorer, collapse: @escaping (Bool) -> Void) {
        (self.section, self.explorer, self.collapse) = (BehaviorRelay(value: section), explorer, collapse)
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: "section", id: section.value.sceneID)
        scene.ignoresReadOnly = true
        scene.input("collapse", as: Bool.self).emit(onNext: collapse).disposed(by: disposeBag)
        scene.output("title", section.asDriver().map(\.planned.title))
        scene.output("isCollapsed", section.asDriver().map(\.isCollapsed))
        // Closing a section must not hide a fault.
        let levels = scene.isVisible.whileTrue { [section, explorer] in
            section.flatMapLatest { $0.isCollapsed ? explorer.level(of: $0.planned) : .just(.ok) }
        }
        scene.output("level", levels.map { $0 == .ok ? nil : $0.rawValue })
        navigator.root(scene)
        return .never()
    }
}
