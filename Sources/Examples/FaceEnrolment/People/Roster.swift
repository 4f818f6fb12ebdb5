import VitrineRx

/// A face with the name that it was given.
struct Enrolment: Equatable {
    let name: String
    let face: Face
}

/// Who is enrolled, in memory.
final class Roster {
    struct Person: Identifiable {
        let id: Int
        let name: String
        let face: Face
    }

    private let state = BehaviorRelay<[Person]>(value: [])
    private var lastID = 0

    var people: Driver<[Person]> { state.asDriver() }

    func add(_ enrolment: Enrolment) {
        lastID += 1
        state.accept(state.value + [Person(id: lastID, name: enrolment.name, face: enrolment.face)])
    }

    func remove(_ person: Person) {
        state.accept(state.value.filter { $0.id != person.id })
    }
}
