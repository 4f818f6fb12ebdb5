import VitrineFlow
import VitrineRx
import VitrineViews

struct SignUp: ViewModel {
    enum Plan: String, CaseIterable {
        case free = "Free"
        case team = "Team"
    }

    struct Input {
        let name: Signal<String>
        let code: Signal<String>
        let password: Signal<String>
        let about: Signal<String>
        let plan: Signal<Plan>
        let agrees: Signal<Bool>
        let save: Signal<Void>
        let invite: Signal<Void>
    }

    struct Output {
        let code: Driver<String>
        let nameProblem: Driver<String?>
        let isTeam: Driver<Bool>
        let saved: Driver<String>
        let never = Driver.just(false)
    }

    func transform(input: Input) -> Output {
        let entered = Signal.combineLatest(input.name, input.code, input.plan) { "Saved \($0), \($1), \($2.rawValue)" }
        return Output(
            code: input.code.map { $0.uppercased() }.asDriver(onErrorJustReturn: ""),
            nameProblem: input.name.map { $0.isEmpty ? "Enter a name." : $0 == "root" ? "That name is taken." : nil }
                .asDriver(onErrorJustReturn: nil),
            isTeam: input.plan.map { $0 == .team }.asDriver(onErrorJustReturn: false),
            saved: input.save.withLatestFrom(entered).asDriver(onErrorJustReturn: ""))
    }
}

func signUp(at route: Route) -> Scene {
    let scene = Scene(route: route)
    let input = SignUp.Input(
        name: .fromView, code: .fromView, password: .fromView, about: .fromView, plan: .fromView, agrees: .fromView,
        save: .fromView, invite: .fromView)
    scene.show(SignUp(), input: input) {
        Title("Sign up")
        Form {
            // Enter has to pass over this one.
            Button("Hidden", input: \.invite, role: .submit).shown(\.never)
            HStack {
                TextField("Name", input: \.name).validate(by: \.nameProblem).autofocus()
                TextField("Voucher", input: \.code, text: \.code, prompt: "If you have one")
            }
            TextField("Password", input: \.password, kind: .password)
            TextField("About you", input: \.about, kind: .multiline)
            Picker("Plan", input: \.plan, options: SignUp.Plan.allCases, title: \.rawValue)
            Text("A team is billed monthly.", style: .muted).shown(\.isTeam)
            Toggle("I agree to the terms", input: \.agrees).validate { $0 ? nil : "Agree to go on." }
            HStack {
                Button("Save", input: \.save, role: .submit)
                Button("Invite", input: \.invite).enabled(\.isTeam)
                Spacer()
                Link("Terms", url: "https://example.com/terms")
            }
            Text(\.saved, style: .status)
        }
    }
    return scene
}
