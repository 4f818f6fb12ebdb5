import VitrineConfig
import VitrineData
import VitrineFlow
import VitrineRx

struct RepositoriesWidget: Widget {
    let defaultSize = WidgetSize(columns: 2, rows: 2)
    let takesSource = false
    let language: Language
    let limit: Int

    init(_ keys: ConfigKeys) {
        language = keys.optional("language", .language, "The language shown first; Swift if unset.") ?? .swift
        limit = keys.optional("limit", .integer(in: 1...30), "The number of rows; 10 if unset.") ?? 10
    }

    /// Each viewer has a language of their own, so there is no content for all of them to share.
    func content(for value: SourceValue) -> WidgetContent? { nil }

    func makeCoordinator(for model: WidgetModel) -> WidgetCoordinator {
        RepositoriesWidgetCoordinator(model, widget: self)
    }
}

private final class RepositoriesWidgetCoordinator: WidgetCoordinator {
    private let widget: RepositoriesWidget

    init(_ model: WidgetModel, widget: RepositoriesWidget) {
        self.widget = widget
        super.init(model)
    }

    override func start() -> Observable<Never> {
        let scene = Scene(kind: model.definition.type, id: "widget:\(model.id)")
        let language = BehaviorRelay(value: widget.language)
        let viewModel = TopRepositoriesViewModel(model: model, language: language.asObservable(), limit: widget.limit)
        let output = viewModel.transform(
            input: .init(isVisible: scene.isVisible, retry: scene.input("retry"), showSample: scene.input("showSample"))
        )
        scene.output("language", output.language)
        scene.output("state", output.state)
        pickLanguage(on: scene.input("chooseLanguage")).bind(to: language).disposed(by: disposeBag)
        navigator.root(scene)
        return .never()
    }
}
