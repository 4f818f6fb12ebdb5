import VitrineAccess
import VitrineFlow
import VitrineRx

struct LoginViewModel: ViewModel {
    struct Form {
        let username: String
        let password: String
    }

    struct Input {
        let submit: Signal<Form>
    }

    struct Output {
        let asksForToken: Driver<Bool>
        let isLoading: Driver<Bool>
        let alertMessage: Driver<String?>
    }

    private struct State {
        var isLoading = false
        var alert: String?
    }

    /// What to say before anything has been tried.
    let notice: String?
    let asksForToken: Observable<Bool>
    let signIn: (Form) -> Single<Void>

    func transform(input: Input) -> Output {
        let attempts = input.submit.asObservable().flatMapFirst { [signIn] form in
            signIn(form).asObservable().map { State() }
                .catch { .just(State(alert: $0 is SignInFailure ? "\($0)" : "The sign-in could not be kept: \($0).")) }
                .startWith(State(isLoading: true))
        }
        let state = attempts.startWith(State(alert: notice)).asDriver(onErrorDriveWith: .empty())
        return Output(
            asksForToken: asksForToken.asDriver(onErrorDriveWith: .empty()), isLoading: state.map(\.isLoading),
            alertMessage: state.map(\.alert))
    }
}
