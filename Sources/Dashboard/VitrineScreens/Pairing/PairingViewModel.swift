import VitrineBoards
import VitrineFlow
import VitrineRx

/// The code that an unpaired screen shows, and the way to the form in which it is entered.
struct PairingViewModel: ViewModel {
    struct Input {
        /// The address at which the screen has found the wall, without a final slash.
        let locate: Signal<String>
    }

    struct Output {
        let code: Driver<String>
        /// Nil until the wall's address is known.
        let form: Driver<Form?>
    }

    struct Form: Encodable {
        /// That of the Displays tab.
        let address: String
        /// Opens the form with the code filled in.
        let qr: QRCode?
    }

    let pairingCodes: PairingCodes
    /// The wall's `server.public-url`. It comes first, since a screen's own address may be of no use to a phone.
    let publicURL: String?
    let welcome: PairingCodes.Welcome

    func transform(input: Input) -> Output {
        let code = pairingCodes.codes(for: welcome).asDriver(onErrorDriveWith: .empty())
        let wall = publicURL.map(Observable.just) ?? input.locate.asObservable().take(1)
        let form = Observable.combineLatest(wall, code.asObservable()) { wall, code -> Form? in
            var route = Destination.displays.route
            let address = wall + route.description
            route.query[DisplaysCoordinator.codeKey] = code
            return Form(address: address, qr: QRCode(wall + route.description))
        }
        return Output(code: code, form: form.asDriver(onErrorJustReturn: nil).startWith(nil))
    }
}
