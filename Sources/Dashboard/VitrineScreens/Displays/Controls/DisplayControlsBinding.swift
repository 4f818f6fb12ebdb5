import VitrineFlow
import VitrineRx

extension Coordinator {
    /// Declares the controls that the list and a display's own screen share.
    func input(for controls: DisplayControlsViewModel, from scene: Scene) -> DisplayControlsViewModel.Input {
        let command = scene.input("command", reading: controls.displays.command)
        let revoke = scene.input("revoke").asObservable()
            .flatMapFirst { [unowned self] in confirmRevoking(controls.target) }
        return .init(command: command, revoke: revoke.asSignal(onErrorSignalWith: .empty()))
    }

    private func confirmRevoking(_ target: DisplayControlsViewModel.Target) -> Observable<Void> {
        let question = AlertCoordinator(
            title: "Revoke \(target.noun)?", message: "It stops playing at once, and has to be paired again.",
            choices: [.init("Keep", role: .cancel, value: false), .init("Revoke", role: .destructive, value: true)])
        return coordinate(to: question).compactMap { $0 ? () : nil }
    }
}

extension Scene {
    func bind(_ controls: DisplayControlsViewModel.Output, toast: @escaping (String) -> Void) {
        output("playlists", controls.playlists)
        output("routes", controls.routes.map { $0.map(\.description) })
        controls.toast.emit(onNext: toast).disposed(by: disposeBag)
    }
}
