// Prints the nanoseconds that common jobs take, from outside the module. It uses only names that RxSwift has too.
//
// usage: swift run -c release vitrine-rx-benchmark [COUNT]
import VitrineRx

/// Takes the results, so that none can be optimised away, and so that two libraries can be seen to agree.
final class Total {
    var sum = 0

    func add(_ value: Int) { sum &+= value }
}

/// An element with references in it, as an app's are.
struct Note {
    let title: String
    let tags: [String]
    let stars: Int
}

/// Sets a job up, and returns one step of it.
typealias Job = (Total, DisposeBag) -> (Int) -> Void

func subject(observers: Int) -> Job {
    { total, bag in
        let subject = PublishSubject<Int>()
        for _ in 0..<observers { subject.subscribe(onNext: total.add).disposed(by: bag) }
        return { subject.onNext($0) }
    }
}

func chain(_ operators: @escaping (PublishSubject<Int>) -> Observable<Int>) -> Job {
    { total, bag in
        let subject = PublishSubject<Int>()
        operators(subject).subscribe(onNext: total.add).disposed(by: bag)
        return { subject.onNext($0) }
    }
}

func subscribing(_ operators: @escaping (PublishSubject<Int>) -> Observable<Int>) -> Job {
    { total, _ in
        let subject = PublishSubject<Int>()
        return { _ in operators(subject).subscribe(onNext: total.add).dispose() }
    }
}

func switchingBetweenSubjects(_ total: Total, _ bag: DisposeBag) -> (Int) -> Void {
    let inner = [BehaviorSubject(value: 1), BehaviorSubject(value: 2)]
    return chain { $0.flatMapLatest { inner[$0 & 1] } }(total, bag)
}

func combining(_ total: Total, _ bag: DisposeBag) -> (Int) -> Void {
    let (left, right) = (PublishSubject<Int>(), PublishSubject<Int>())
    Observable.combineLatest(left, right) { $0 &+ $1 }.subscribe(onNext: total.add).disposed(by: bag)
    return { ($0 & 1 == 0 ? left : right).onNext($0) }
}

func mappingStructs(_ total: Total, _ bag: DisposeBag) -> (Int) -> Void {
    let (title, tags) = (String(repeating: "note ", count: 8), ["home", "work"].shuffled())
    return chain { $0.map { Note(title: title, tags: tags, stars: $0) }.filter { $0.stars & 1 == 0 }.map(\.stars) }(
        total, bag)
}

let jobs: [(String, Job)] = [
    ("subject, 1 subscriber", subject(observers: 1)),
    ("subject, 10 subscribers", subject(observers: 10)),
    ("map and filter", chain { $0.map { $0 &* 3 }.filter { $0 & 1 == 0 } }),
    ("map and filter, of a struct", mappingStructs),
    ("flatMapLatest to just", chain { $0.flatMapLatest { Observable.just($0) } }),
    ("flatMapLatest to subjects", switchingBetweenSubjects),
    ("combineLatest", combining),
    ("subscribe and dispose", subscribing { $0 }),
    ("the same, with map and filter", subscribing { $0.map { $0 &* 3 }.filter { $0 & 1 == 0 } }),
]

let count = CommandLine.arguments.dropFirst().first.flatMap { Int($0) } ?? 1_000_000
for (name, job) in jobs {
    let (total, bag) = (Total(), DisposeBag())
    let step = job(total, bag)
    let time = withExtendedLifetime(bag) { ContinuousClock().measure { for index in 0..<count { step(index) } } }
    print(name, Double(Int(time / .nanoseconds(max(count, 1)) * 10)) / 10, total.sum, separator: "\t")
}
