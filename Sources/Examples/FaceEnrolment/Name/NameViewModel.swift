import VitrineFlow
import VitrineRx

/// Asks for the name of one face.
struct NameViewModel: ViewModel {
    struct Input {
        let name: Signal<String>
        /// The form sends it only while there is no problem.
        let save: Signal<Void>
    }

    struct Output {
        let face: Driver<Face>
        /// What is wrong with the name.
        let problem: Driver<String?>
        let enrolment: Signal<Enrolment>
    }

    private static let longestName = 60

    let face: Face

    func transform(input: Input) -> Output {
        let names = input.name.map { $0.split(whereSeparator: \.isWhitespace).joined(separator: " ") }
        return Output(
            face: .just(face),
            problem: names.map(Self.problem).startWith(nil).asDriver(onErrorJustReturn: nil),
            enrolment: input.save.withLatestFrom(names).map { Enrolment(name: $0, face: face) })
    }

    private static func problem(with name: String) -> String? {
        if name.isEmpty { return "Enter a name." }
        return name.unicodeScalars.count > longestName ? "Use at most \(longestName) characters." : nil
    }
}
