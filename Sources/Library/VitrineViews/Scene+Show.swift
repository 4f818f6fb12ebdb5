import VitrineFlow
import VitrineRx

extension Scene {
    /// Makes a scene that needs no JavaScript: ``show(_:input:body:)`` says what is on it.
    ///
    /// With an `id` it can be shared, and then all its viewers also share what is typed in its fields.
    public convenience init(id: String? = nil, route: Route? = nil) {
        self.init(kind: "vitrine:screen", id: id, route: route)
    }

    /// Runs a view model, binds it to views, and returns its Outputs. Call it once, before presenting a scene that was
    /// made without a `kind`. The scene keeps the view model.
    ///
    /// ```swift
    /// let scene = Scene(route: "/")
    /// let output = scene.show(CounterViewModel(), input: .init(increment: .fromView)) {
    ///     Text(\.count) { "\($0) so far" }
    ///     Button("Add one", input: \.increment)
    /// }
    /// navigator.root(scene)
    /// ```
    @discardableResult
    public func show<Model: ViewModel>(
        _ viewModel: Model, input: Model.Input, @ViewBuilder<Model> body: () -> Views<Model>
    ) -> Model.Output {
        let output = viewModel.transform(input: input)
        let bindings = Bindings(input: input, output: output, dates: dates)
        let screen = LiveScreen(body().nodes, bindings: bindings, on: self)
        self.input("control", reading: screen.prepare).emit(onNext: { deliver in deliver() }).disposed(by: disposeBag)
        Disposables.create { withExtendedLifetime(viewModel, bindings.end) }.disposed(by: disposeBag)
        return output
    }
}

extension SharedSequence where SharingStrategy == SignalSharingStrategy {
    /// An Input that comes from whichever views name it. Pass it, as it is, to `Scene.show`.
    public static var fromView: Self { Self(raw: PublishSubject<Element>()) }
}
