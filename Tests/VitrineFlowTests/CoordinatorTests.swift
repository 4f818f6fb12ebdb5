import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct CoordinatorTests {
    enum Ending: CaseIterable {
        case result, error, completion, disposal, back, pop, deepLink, newRoot, expiry
    }

    @Test(arguments: Ending.allCases, [Workshop.Presentation.push, .modal])
    func everyEndingReportsOnceAndReleasesTheChild(ending: Ending, presentation: Workshop.Presentation) throws {
        try Visit.run { visit throws in
            let outcome = PublishSubject<String>()
            let child = visit.start(
                visit.make.coordinator { child in
                    // The bag's closure holds the coordinator, as an app's would.
                    Disposables.create { _ = child }.disposed(by: child.disposeBag)
                    return outcome.accompanied(by: child.coordinate(to: visit.make.screen("inner", by: presentation)))
                })
            #expect(visit.kinds == ["home", "inner"])
            #expect(visit.client.coordinatorCount == 3)

            var expected = ["completed"]
            switch ending {
            case .result:
                outcome.onNext("first")
                outcome.onNext("second")
                expected = ["first", "completed"]
            case .error:
                outcome.onError(RxError.timeout)
                expected = ["error: \(RxError.timeout)"]
            case .completion: outcome.onCompleted()
            case .disposal:
                child.subscription.dispose()
                expected = []
            case .back: try visit.client.back()
            case .pop: visit.navigator.pop()
            case .deepLink: try visit.client.navigate(to: "/")
            case .newRoot: visit.navigator.root(visit.make.scene("home"))
            case .expiry:
                visit.client.disconnect()
                visit.wait(60)
            }

            #expect(visit.client.coordinatorCount == (ending == .expiry ? 0 : 1))
            #expect(child.events == expected)
            #expect(visit.make.survivors == (ending == .expiry ? ["Scripted"] : ["Scripted", "home"]))
        }
    }

    @Test func aChildStartsOnlyOnSubscription() {
        Visit.run { visit in
            let flow = visit.root.coordinate(to: visit.make.screen("a"))
            #expect(visit.kinds == ["home"])
            _ = flow.subscribe()
            #expect(visit.kinds == ["home", "a"])
        }
    }

    @Test func aResultCanStartTheNextChildInTheSamePlace() throws {
        try Visit.run { visit throws in
            let flow = Journal(
                visit.root.coordinate(to: visit.make.screen("a")).flatMap { name in
                    visit.root.coordinate(to: visit.make.screen(name))
                })
            try visit.client.send("done", "b", to: "a")
            #expect(visit.kinds == ["home", "b"])
            try visit.client.send("done", "finished", to: "b")
            #expect(flow.events == ["finished", "completed"])
        }
    }

    @Test func aChildCanPopItsSceneAndThenGiveItsResult() throws {
        try Visit.run { visit throws in
            let child = visit.start(
                visit.make.coordinator { child in
                    let scene = visit.make.scene("a")
                    let done = scene.input("done").asObservable()
                    child.navigator.push(scene)
                    return done.flatMap { child.navigator.pop() }.map { "popped" }
                })
            try visit.client.send("done", to: "a")
            #expect(child.events == ["popped", "completed"])
        }
    }

    @Test func aChildThatFailsAtOnceCanBeRetried() {
        Visit.run { visit in
            var attempts = 0
            let outcome = PublishSubject<String>()
            let child = visit.make.coordinator { child in
                attempts += 1
                child.navigator.push(visit.make.scene("a"))
                return attempts < 3 ? .error(RxError.timeout) : outcome
            }
            let flow = Journal(visit.root.coordinate(to: child).retry())
            #expect(visit.kinds == ["home", "a"])
            outcome.onNext("third")
            #expect(flow.events == ["third", "completed"])
        }
    }

    @Test func aRunningChildCannotBeStartedAgain() {
        Visit.run { visit in
            let child = visit.make.screen("a")
            visit.start(child)
            #expect(visit.start(child).events == ["error: The coordinator is running already; make a new one."])
            #expect(visit.kinds == ["home", "a"])
        }
    }

    @Test func aChildWhoseFirstSceneIsRefusedEnds() {
        Visit.run { visit in
            for _ in 0..<63 { visit.navigator.push(visit.make.scene("filler")) }
            visit.start(visit.make.screen("a"))
            #expect(visit.client.coordinatorCount == 1)
        }
    }

    @Test func aRootThatGivesItsResultEndsTheSession() throws {
        let make = Workshop()
        let client = HeadlessClient(scheduler: TestScheduler(initialClock: 0)) { make.screen("a", by: .root) }
        try client.send("done", "bye", to: "a")
        #expect(client.coordinatorCount == 0)
        #expect(make.survivors == [])
        #expect(throws: HeadlessClient.Refusal.self) { try client.back() }
    }
}

extension Observable {
    /// Runs `other` alongside, without letting its end be this sequence's.
    fileprivate func accompanied(by other: Observable) -> Observable {
        Observable.create { Disposables.create(other.subscribe(), self.subscribe($0)) }
    }
}
