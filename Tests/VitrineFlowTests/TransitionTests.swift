import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct TransitionTests {
    @Test func pushCoversTheSceneBeneathAndTakesTheRoute() throws {
        try Visit.run { visit throws in
            let made = Journal(visit.navigator.push(visit.make.scene("a", route: "/a")))
            #expect(made.events == ["()", "completed"])
            #expect(visit.outline == ["home:root", "a:push"])
            #expect(try visit.client.scene("a").parent == visit.client.scene("home").id)
            #expect(visit.client.route == "/a")
            #expect(throws: HeadlessClient.Refusal.self) { try visit.client.send("tap", to: "home") }
        }
    }

    @Test func aModalAloneTakesInputs() throws {
        try Visit.run { visit throws in
            visit.navigator.modal(visit.make.scene("a"))
            #expect(visit.outline == ["home:root", "a:modal"])
            try visit.client.send("tap", to: "a")
            #expect(throws: HeadlessClient.Refusal.self) { try visit.client.send("tap", to: "home") }
        }
    }

    @Test func rootReplacesAndReleasesTheWholeStack() {
        Visit.run { visit in
            visit.navigator.push(visit.make.scene("a"))
            visit.navigator.modal(visit.make.scene("b"))
            visit.navigator.root(visit.make.scene("c", route: "/c"))
            #expect(visit.outline == ["c:root"])
            #expect(visit.make.survivors == ["Scripted", "c"])
        }
    }

    @Test func aPushedSceneCanBecomeTheRoot() {
        Visit.run { visit in
            let scene = visit.make.scene("a")
            visit.navigator.push(scene)
            visit.navigator.root(scene)
            #expect(visit.outline == ["a:root"])
        }
    }

    @Test func ofAPushedPathOnlyTheLastAppears() throws {
        try Visit.run { visit throws in
            let path = ["a", "b", "c"].map { visit.make.scene($0) }
            let appearances = Journal(
                Signal.merge(path.map { scene in scene.appeared.map { [kind = scene.kind] in kind } }))
            visit.navigator.push(path)
            #expect(visit.kinds == ["home", "a", "b", "c"])
            try visit.client.back()
            #expect(appearances.events == ["c", "b"])
        }
    }

    @Test func popClosesAPushInsideAModalAndThenTheModal() {
        Visit.run { visit in
            visit.navigator.modal(visit.make.scene("a"))
            visit.navigator.push(visit.make.scene("b"))
            visit.navigator.pop()
            #expect(visit.outline == ["home:root", "a:modal"])
            visit.navigator.pop()
            #expect(visit.kinds == ["home"])
            #expect(Journal(visit.navigator.pop()).events == ["error: There is nothing above the root to pop."])
        }
    }

    @Test func popToAndPopToRootCloseWhatIsAbove() {
        Visit.run { visit in
            let path = ["a", "b"].map { visit.make.scene($0) }
            visit.navigator.push(path)
            visit.navigator.modal(visit.make.scene("c"))
            visit.navigator.popTo(path[0])
            #expect(visit.kinds == ["home", "a"])
            #expect(Journal(visit.navigator.popTo(path[1])).events == ["error: The scene is not on this stack."])
            visit.navigator.popToRoot()
            #expect(visit.kinds == ["home"])
        }
    }

    @Test func aPathWithARepeatedSceneChangesNothing() {
        Visit.run { visit in
            let scene = visit.make.scene("a")
            let made = Journal(visit.navigator.push([scene, scene]))
            #expect(made.events == ["error: The scene is on screen already; make a new one."])
            #expect(visit.kinds == ["home"])
        }
    }

    @Test func aStackStopsGrowingAtItsLimit() {
        Visit.run { visit in
            for _ in 0..<70 { visit.navigator.push(visit.make.scene("a")) }
            let made = Journal(visit.navigator.modal(visit.make.scene("b")))
            #expect(made.events == ["error: A stack holds at most 64 scenes."])
            #expect(visit.kinds.count == 64)
        }
    }

    @Test func aCoordinatorThatIsNotRunningMakesNoTransition() {
        let made = Journal(Coordinator<Never>().navigator.push(Scene(kind: "a")))
        #expect(made.events == ["error: The coordinator has not started, or has ended."])
    }

    @Test func backLeavesTheRootAndAnUndismissibleModalAlone() throws {
        try Visit.run { visit throws in
            try visit.client.back()
            let terms = visit.make.scene("terms")
            terms.isDismissible = false
            visit.navigator.modal(terms)
            try visit.client.back()
            #expect(visit.kinds == ["home", "terms"])
        }
    }

    @Test func changingASceneRouteChangesTheAddress() {
        Visit.run { visit in
            let scene = visit.make.scene("a", route: "/a")
            visit.navigator.push(scene)
            scene.route = "/a?page=2"
            #expect(visit.client.route == "/a?page=2")
        }
    }

    @Test func aViewModelStartsATransitionThroughAnAction() throws {
        struct Menu: ViewModel {
            let open: CocoaAction

            func transform(input: Signal<Void>) -> Driver<Int> {
                input.asObservable().flatMap { open.execute() }.scan(0) { count, _ in count + 1 }
                    .asDriver(onErrorJustReturn: -1)
            }
        }
        try Visit.run { visit throws in
            let open = visit.make.track(CocoaAction { visit.navigator.push(visit.make.scene("detail")) })
            let scene = visit.make.scene("menu")
            scene.output("opened", Menu(open: open).transform(input: scene.input("open")))
            visit.navigator.root(scene)

            try visit.client.send("open", to: "menu")
            try visit.client.back()
            try visit.client.send("open", to: "menu")
            #expect(visit.kinds == ["menu", "detail"])
            #expect(try visit.client.output("opened", of: "menu") == 2)
        }
    }
}
