import VitrineHTTP
import VitrineLoop
import VitrineRx

/// The codes that unpaired screens are showing.
final class PairingDesk {
    /// Gives a waiting screen its credential.
    typealias Welcome = (Display) -> Single<Void>

    static let codeLifetime = Duration.seconds(600)
    static let wrongCodesPerMinute = 10

    /// Without the characters that pass for one another across a room: 0 O Q D, 1 I L, 2 Z, 5 S, 8 B, 6 G, U V.
    private static let alphabet = Array("ACEFHJKMNPRTWXY3479")
    private static let codeLength = 6

    private let scheduler: any SchedulerType
    private var waiting: [String: Welcome] = [:]
    private var wrongCodes: [Duration] = []

    init(scheduler: any SchedulerType) { self.scheduler = scheduler }

    /// A code, and a new one whenever it expires. Each is good only while it is the latest and this is subscribed to.
    func codes(for welcome: @escaping Welcome) -> Observable<String> {
        Observable<Int>.interval(.milliseconds(Self.codeLifetime.milliseconds), scheduler: scheduler).startWith(0)
            .flatMapLatest { _ in
                Observable<String>.create { [self] observer in
                    let code = unusedCode()
                    waiting[code] = welcome
                    observer.onNext(code)
                    return Disposables.create { self.waiting[code] = nil }
                }
            }
    }

    /// Uses a code up. Case, spaces and dashes do not matter.
    func redeem(_ typed: String) throws(HTTPError) -> Welcome {
        wrongCodes.removeAll { scheduler.now - $0 >= .seconds(60) }
        guard wrongCodes.count < Self.wrongCodesPerMinute else {
            throw HTTPError(429, "Too many wrong codes; try again in a minute.")
        }
        guard let welcome = waiting.removeValue(forKey: typed.uppercased().filter { $0.isLetter || $0.isNumber }) else {
            wrongCodes.append(scheduler.now)
            throw HTTPError(
                404, "No screen shows that code. Open /kiosk on the screen, and enter the code that it shows now.")
        }
        return welcome
    }

    /// Swift's default generator is the system's secure one.
    private func unusedCode() -> String {
        while true {
            let code = String((0..<Self.codeLength).compactMap { _ in Self.alphabet.randomElement() })
            if waiting[code] == nil { return code }
        }
    }
}
