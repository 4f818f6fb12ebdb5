import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct SceneTests {
    @Test func aSceneIsVisibleUnderAModalButNotUnderAPushOrOffline() throws {
        try Visit.run { visit throws in
            let scene = visit.make.scene("a")
            let visibility = Journal(scene.isVisible)
            visit.navigator.push(scene)
            visit.navigator.modal(visit.make.scene("dialog"))
            try visit.client.back()
            #expect(visibility.events == ["false", "true"])
            visit.navigator.push(visit.make.scene("b"))
            visit.wait(1)
            try visit.client.back()
            visit.client.disconnect()
            visit.wait(1)
            visit.client.reconnect()
            #expect(visibility.events == ["false", "true", "false", "true", "false", "true"])
        }
    }

    @Test func aValueOfTheWrongTypeIsNeverEmitted() throws {
        try Visit.run { visit throws in
            let scene = visit.make.scene("a")
            let numbers = Journal(scene.input("set", as: Int.self))
            visit.navigator.push(scene)
            #expect(throws: HeadlessClient.Refusal.self) { try visit.client.send("set", "seven", to: "a") }
            try visit.client.send("set", 7, to: "a")
            #expect(numbers.events == ["7"])
        }
    }

    @Test func leavingCompletesTheInputsAndDisposesTheOutputs() throws {
        try Visit.run { visit throws in
            let state = BehaviorSubject(value: 1)
            var scene: Scene? = visit.make.scene("a")
            let taps = scene.map { Journal($0.input("other")) }
            scene?.output("state", state.asDriver(onErrorJustReturn: 0))
            visit.navigator.push([scene.take()].compactMap { $0 })
            #expect(try visit.client.output("state", of: "a") == 1)
            try visit.client.back()
            #expect(taps?.events == ["completed"])
            #expect(!state.hasObservers)
        }
    }

    @Test func anEffectFromBeforePresentingIsDelivered() {
        Visit.run { visit in
            let scene = visit.make.scene("a")
            scene.effect("toast", Signal.just("Failed at once"))
            scene.effect("shake", Signal.just(()))
            visit.navigator.push(scene)
            #expect(visit.client.effects.map(\.value) == ["Failed at once", nil])
        }
    }

    @Test func aSharedSceneIsVisibleWhileAnyoneLooksAndHearsEveryone() throws {
        let shared = Scene(kind: "counter", id: "counter")
        shared.output("count", shared.input("add").scan(0) { count, _ in count + 1 }.asDriver(onErrorJustReturn: 0))
        let visibility = Journal(shared.isVisible)
        try Visit.run { first throws in
            first.navigator.push(shared)
            try first.client.send("add", to: "counter")
            try Visit.run { second throws in
                let own = second.make.track(Scene(extending: shared))
                own.output("viewer", constant: "second")
                second.navigator.push(own)
                try second.client.send("add", to: "counter")
                #expect(try second.client.scene("counter").outputs == ["count": 2, "viewer": "second"])
            }
            #expect(try first.client.scene("counter").outputs == ["count": 2])
            #expect(visibility.events == ["false", "true"])
        }
        #expect(visibility.events == ["false", "true", "false"])
    }
}
