import VitrineFlow
import VitrineRx

/// Asks for the name of one face.
struct NameViewModel: ViewModel {
    struct Input {
        let save: Signal<String>
    }

    struct Output {
        /// Why the last name was refused.
        let problem: Driver<String?>
        let enrolment: Signal<Enrolment>
    }

    private static let longestName = 60

    let face: Face

    func transform(input: Input) -> Output {
        let names = input.save.map { $0.split(whereSeparator: \.isWhitespace).joined(separator: " ") }
        return Output(
            problem: names.map(Self.problem).startWith(nil).asDriver(onErrorJustReturn: nil),
            enrolment: names.filter { Self.problem(with: $0) == nil }.map { Enrolment(name: $0, face: face) })
    }

    private static func problem(with name: String) -> String? {
        if name.isEmpty { return "Enter a name." }
        return name.unicodeScalars.count > longestName ? "Use at most \(longestName) characters." : nil
    }
}
