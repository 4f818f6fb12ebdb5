import Testing
import VitrineRx

struct ActionTests {
    private let work = PublishSubject<Int>()

    @Test func executionSendsElementsAndTogglesState() {
        let action = Action { (factor: Int) in work.map { $0 * factor } }
        let (elements, executing, enabled) = (Log(action.elements), Log(action.isExecuting), Log(action.isEnabled))
        let completions = Log(action.completions)
        let result = action.execute(10)
        work.onNext(1)
        work.onCompleted()
        #expect(elements.text == "10" && marbles(result) == "10 |" && completions.text == "()")
        #expect(executing.text == "false true false")
        #expect(enabled.text == "true false true")
    }

    @Test func secondExecutionIsRefusedWhileTheFirstRuns() {
        let action = Action<Void, Int> { work }
        let (elements, errors) = (Log(action.elements), Log(action.errors))
        action.execute()
        #expect(marbles(action.execute()) == "#")
        work.onNext(1)
        #expect(elements.text == "1" && errors.text == "notEnabled")
    }

    @Test func disabledActionRunsOnlyOnceEnabled() {
        let isAllowed = BehaviorRelay(value: false)
        let action = Action(enabledIf: isAllowed.asObservable()) { (number: Int) in Single.just(number) }
        let elements = Log(action.elements)
        action.inputs.onNext(1)
        isAllowed.accept(true)
        action.inputs.onNext(2)
        #expect(elements.text == "2")
    }

    @Test func actionSurvivesFailureAndTheEndOfItsInputs() {
        let action = Action<Int, Int> { $0 == 1 ? Observable.error(Failure()) : .just($0) }
        let (elements, failures) = (Log(action.elements), Log(action.underlyingError))
        _ = Observable.just(1).bind(to: action.inputs)
        action.execute(2)
        #expect(failures.text == "Failure()" && elements.text == "2")
    }

    @Test func executionStartedAsTheLastEndsIsReportedAsRunning() {
        let action = Action<Observable<Int>, Int> { $0 }
        action.execute(work)
        _ = action.isExecuting.filter { !$0 }.take(1).bind { _ in action.execute(.never()) }
        let executing = Log(action.isExecuting)
        work.onCompleted()
        #expect(executing.text == "true")
    }

    @Test func releasedActionDisposesItsWork() {
        var action: Action<Void, Int>? = Action { work }
        action?.execute()
        #expect(work.hasObservers)
        action = nil
        #expect(!work.hasObservers)
    }
}
