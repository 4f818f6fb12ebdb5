import VitrineConfig
import VitrineFlow
import VitrineFormats
import VitrineRx
import VitrineSources
import VitrineSupport
import VitrineWidgets

extension WidgetType {
    /// Without `gitHub` its keys can be read, but it shows nothing.
    package static func repositories(on gitHub: GitHub?) -> WidgetType {
        WidgetType("repositories", "GitHub's most-starred repositories in a language.") {
            RepositoriesWidget($0, gitHub: gitHub)
        }
    }
}

struct RepositoriesWidget: Widget {
    let gitHub: GitHub?
    let defaultSize = WidgetSize(columns: 2, rows: 2)
    let takesSource = false
    let language: Language
    let limit: Int

    init(_ keys: ConfigKeys, gitHub: GitHub?) {
        self.gitHub = gitHub
        language = keys.optional("language", .language, "The language shown first; Swift if unset.") ?? .swift
        limit = keys.optional("limit", .integer(in: 1...30), "The number of rows; 10 if unset.") ?? 10
    }

    var presenter: any Presenter { NothingShared() }

    var screens: any WidgetScreens { RepositoriesScreens(widget: self) }
}

/// Each viewer has a language of their own, so there is no content for all of them to share.
private struct NothingShared: Presenter {
    func select(from value: SourceValue) -> Dataset? { nil }
    func present(_ dataset: Dataset, at now: Timestamp) -> Presentation? { nil }
}

private struct RepositoriesScreens: WidgetScreens {
    let widget: RepositoriesWidget

    func scene(for model: WidgetModel, in coordinator: WidgetCoordinator) -> Scene {
        guard let gitHub = widget.gitHub else { return model.scene }
        let scene = Scene(kind: model.definition.type.name, id: "widget:\(model.id)")
        let language = BehaviorRelay(value: widget.language)
        let viewModel = TopRepositoriesViewModel(
            model: model, language: language.asObservable(), limit: widget.limit, gitHub: gitHub, clock: model.clock)
        let output = viewModel.transform(
            input: .init(isVisible: scene.isVisible, retry: scene.input("retry"), showSample: scene.input("showSample"))
        )
        scene.output("language", output.language)
        scene.output("state", output.state.map(\.json))
        coordinator.pickLanguage(on: scene.input("chooseLanguage")).bind(to: language)
            .disposed(by: coordinator.disposeBag)
        return scene
    }
}
