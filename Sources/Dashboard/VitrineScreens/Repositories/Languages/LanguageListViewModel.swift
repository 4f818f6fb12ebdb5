import VitrineFlow
import VitrineRx
import VitrineSources

/// The common languages, filtered by what is typed, which may itself be chosen.
struct LanguageListViewModel: ViewModel {
    struct Input {
        let filter: Signal<String>
        let selectLanguage: Signal<String>
        let cancel: Signal<Void>
    }

    struct Output {
        let languages: Driver<[String]>
        let result: Signal<LanguageListResult>
    }

    let languages: [Language]

    func transform(input: Input) -> Output {
        let typed = input.filter.asDriver(onErrorDriveWith: .empty()).startWith("")
        let chosen = input.selectLanguage.map { Language($0) }.filter { !$0.name.isEmpty }
        return Output(
            languages: typed.map { matches(for: $0).map(\.name) },
            result: .merge(chosen.map(LanguageListResult.language), input.cancel.map { .cancel }))
    }

    /// The likeliest comes first, since Enter takes it: "c" is C before it is Objective-C.
    private func matches(for text: String) -> [Language] {
        let typed = Language(text)
        guard !typed.name.isEmpty else { return languages }
        let wanted = typed.name.lowercased()
        let others = languages.filter { $0 != typed && $0.name.lowercased().contains(wanted) }
        let starts = { (language: Language) in language.name.lowercased().hasPrefix(wanted) }
        let ranked = others.filter(starts) + others.filter { !starts($0) }
        return languages.contains(typed) ? [typed] + ranked : ranked + [typed]
    }
}
