import VitrineFlow
import VitrineJSON
import VitrineRx

/// A labelled menu that sends the option that is chosen. Only the options' titles leave the server.
///
/// It starts at the first option, unless it has a `selection`, each value of which sets it. While it shows no option
/// that is on offer, its form cannot be sent.
public struct Picker<Model: ViewModel, Option: Equatable>: View {
    private var field: Field<Model.Input, Option>
    private let properties: [String: Property]

    /// The menu.
    public var body: Views<Model> { return Views(field.node("picker", properties: properties)) }

    /// Offers constant options.
    public init(
        _ label: String, input: KeyPath<Model.Input, Signal<Option>>, options: [Option],
        selection: KeyPath<Model.Output, Driver<Option>>? = nil, title: @escaping (Option) -> String = { "\($0)" }
    ) {
        self.init(label, input: input, sources: [], selection: selection, title: title) { _ in options }
    }

    /// Offers the options that an Output gives.
    public init(
        _ label: String, input: KeyPath<Model.Input, Signal<Option>>, options: KeyPath<Model.Output, Driver<[Option]>>,
        selection: KeyPath<Model.Output, Driver<Option>>? = nil, title: @escaping (Option) -> String = { "\($0)" }
    ) {
        self.init(label, input: input, sources: [OutputPath(options)], selection: selection, title: title) {
            $0.latest(options) ?? []
        }
    }

    private init(
        _ label: String, input: KeyPath<Model.Input, Signal<Option>>, sources: [OutputPath],
        selection: KeyPath<Model.Output, Driver<Option>>?, title: @escaping (Option) -> String,
        options: @escaping (Bindings) -> [Option]
    ) {
        func offered(_ bindings: Bindings) -> [(title: JSON, option: Option)] {
            var titles = DistinctNames()
            return options(bindings).map { (.string(titles.next(title($0))), $0) }
        }
        field = Field(
            input: input,
            shown: { chosen, bindings in
                options(bindings).first { chosen == nil ? selection == nil : $0 == chosen }
            },
            read: { json, bindings in
                guard let match = offered(bindings).first(where: { $0.title == json }) else {
                    throw Refusal("\"\(label)\" has no such option")
                }
                return match.option
            },
            write: { chosen, bindings in offered(bindings).first { $0.option == chosen }?.title ?? .null })
        field.sources = sources
        field.set(by: selection) { $0 }
        properties = [
            "label": Property(label), "options": Property(sources: sources) { .array(offered($0).map(\.title)) },
        ]
    }

    /// Lets the view model say what is wrong with the choice. Its form cannot be sent until that Output is nil again.
    public func validate(by problem: KeyPath<Model.Output, Driver<String?>>) -> Self {
        var copy = self
        copy.field.validate(by: problem)
        return copy
    }
}
