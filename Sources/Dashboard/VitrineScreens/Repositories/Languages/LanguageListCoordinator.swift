import VitrineFlow
import VitrineRx
import VitrineSources

enum LanguageListResult: Equatable {
    case language(Language)
    case cancel
}

/// Asks for a language in a modal. Escape and Back end it without a result.
final class LanguageListCoordinator: Coordinator<LanguageListResult> {
    override func start() -> Observable<LanguageListResult> {
        let scene = Scene(kind: "languageList")
        let output = LanguageListViewModel(languages: Language.common).transform(
            input: .init(
                filter: scene.input("filter", as: String.self),
                selectLanguage: scene.input("selectLanguage", as: String.self), cancel: scene.input("cancel")))
        scene.output("title", constant: "Choose a language")
        scene.output("languages", output.languages)
        navigator.modal(scene)
        return output.result.asObservable()
    }
}

extension Coordinator {
    /// Opens the picker for each tap, unless it is open already, and emits what is chosen.
    func pickLanguage(on taps: Signal<Void>) -> Observable<Language> {
        taps.asObservable()
            .flatMapFirst { self.coordinate(to: LanguageListCoordinator()) }
            .compactMap { if case .language(let language) = $0 { language } else { nil } }
    }
}
