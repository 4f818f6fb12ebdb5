import VitrineFlow
import VitrineRx

/// The code that an unpaired screen shows. It takes no Input, since the code is entered elsewhere.
struct PairingViewModel: ViewModel {
    struct Output {
        let code: Driver<String>
    }

    let pairingCodes: PairingCodes
    let welcome: PairingCodes.Welcome

    func transform(input: Void) -> Output {
        Output(code: pairingCodes.codes(for: welcome).asDriver(onErrorDriveWith: .empty()))
    }
}
