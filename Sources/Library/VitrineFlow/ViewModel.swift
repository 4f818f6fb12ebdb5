/// A screen's logic, as a function from what people do to what they should see.
///
/// A view model knows neither views nor HTTP, and takes its services and scheduler as arguments. A coordinator
/// binds its `Input` and `Output` to a ``Scene``.
public protocol ViewModel {
    /// What can happen, usually a struct of `Signal`s.
    associatedtype Input
    /// What to show, usually a struct of `Driver`s for state and `Signal`s for one-off effects.
    associatedtype Output

    /// Wires the Inputs to the Outputs. Called once.
    func transform(input: Input) -> Output
}
