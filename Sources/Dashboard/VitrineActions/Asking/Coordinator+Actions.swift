import VitrineAccess
import VitrineFlow
import VitrineJSON
import VitrineRx

/// The coordinator that knows whether its session may ask for actions at all.
package protocol ActionHost {
    var actingVisit: Visit? { get }
}

extension Coordinator {
    /// `shared` with the Input `run` and the Output `mayRun`, in a session that may ask for actions.
    ///
    /// `order` gets an action's name and the Input's value, and looks up what that has on offer.
    package func offering(
        _ actions: Actions, on shared: Scene, order: @escaping (_ action: String, JSON) throws -> ActionOrder
    ) -> Scene {
        guard let visit = ancestor(as: (any ActionHost).self)?.actingVisit else { return shared }
        let scene = Scene(extending: shared)
        let press = scene.input("run") { json -> ActionViewModel.Press in
            guard let name = json["action"]?.string else { throw WrongValue(expected: #"{"action": NAME}"#) }
            return { try order(name, json) }
        }
        let viewModel = ActionViewModel(actions: actions, visit: visit) { [weak self] in self?.confirm($0) ?? .empty() }
        let output = viewModel.transform(input: .init(press: press))
        scene.output("mayRun", output.mayRun)
        output.toast.subscribe(onNext: { [weak navigator] in navigator?.toast($0) }).disposed(by: scene.disposeBag)
        return scene
    }

    private func confirm(_ question: ActionViewModel.Question) -> Observable<Bool> {
        let alert = AlertCoordinator(
            title: question.title + "?", message: question.message,
            choices: [.init("Cancel", role: .cancel, value: false), .init("Run", role: .destructive, value: true)])
        return coordinate(to: alert)
    }
}
