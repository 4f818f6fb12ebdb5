import VitrineFlow
import VitrineRx
import VitrineViews

struct Chores: ViewModel {
    struct Chore: Identifiable {
        let id: String
        var isDone = false
    }

    struct Input {
        let text: Signal<String>
        let add: Signal<Void>
        let mark: Signal<(String, Bool)>
        let raise: Signal<Chore>
        let delete: Signal<String>
    }

    struct Output {
        let chores: Driver<[Chore]>
        let text: Driver<String>
        let done: Driver<Double>
    }

    func transform(input: Input) -> Output {
        typealias Change = ([Chore]) -> [Chore]
        let add = input.add.withLatestFrom(input.text).map { text -> Change in { $0 + [Chore(id: text)] } }
        // The rent is never paid, which shows a toggle going back.
        let mark = input.mark.filter { $0.0 != "Rent" }
            .map { id, isDone -> Change in { $0.map { $0.id == id ? Chore(id: id, isDone: isDone) : $0 } } }
        let raise = input.raise.map { chore -> Change in { [chore] + $0.filter { $0.id != chore.id } } }
        let delete = input.delete.map { id -> Change in { $0.filter { $0.id != id } } }
        let first = [Chore(id: "Dishes", isDone: true), Chore(id: "Laundry"), Chore(id: "Rent")]
        let chores = Signal.merge(add, mark, raise, delete).scan(first) { $1($0) }
            .asDriver(onErrorJustReturn: []).startWith(first)
        return Output(
            chores: chores, text: input.add.map { "" }.asDriver(onErrorJustReturn: ""),
            done: chores.map { Double($0.count(where: \.isDone)) / Double($0.count) })
    }
}

func tasks() -> Scene {
    let scene = Scene(route: "/tasks")
    let input = Chores.Input(text: .fromView, add: .fromView, mark: .fromView, raise: .fromView, delete: .fromView)
    scene.show(Chores(), input: input) {
        Title("Chores")
        Form {
            HStack {
                TextField("New chore", input: \.text, text: \.text).validate { $0.isEmpty ? "Say what to do." : nil }
                Button("Add", input: \.add, role: .submit)
            }
        }
        ProgressView("Done", value: \.done)
        List(\.chores, empty: "Nothing to do.") { chore in
            Toggle(chore.id, input: \.mark, value: chore.id, isOn: chore.isDone)
            if chore.isDone { Text("Finished", style: .muted) }
            Spacer()
            Button("Raise", input: \.raise, value: chore, role: .quiet).accessibilityLabel("Raise \(chore.id)")
        }
        .accessibilityLabel("Chores")
        Text("As a table", style: .heading)
        Table(\.chores) {
            TableColumn("Chore", value: \.id)
            TableColumn("Letters", value: \.id.count, alignment: .trailing)
            TableColumn("Actions", alignment: .trailing) { chore in
                Button("Delete", input: \.delete, value: chore.id, role: .destructive).disabled(chore.id == "Rent")
            }
        }
    }
    return scene
}
