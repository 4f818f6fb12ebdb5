import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct SlotTests {
    private func withContainer(_ test: (Visit, Scene) throws -> Void) rethrows {
        try Visit.run { visit throws in
            let container = visit.make.scene("split")
            visit.navigator.push(container)
            try test(visit, container)
        }
    }

    @Test func embeddingFillsReplacesInPlaceAndEmpties() {
        withContainer { visit, split in
            visit.navigator.embed(visit.make.scene("a"), in: "left", of: split)
            visit.navigator.embed(visit.make.scene("b"), in: "right", of: split)
            visit.navigator.embed(visit.make.scene("c"), in: "left", of: split)
            #expect(visit.outline.suffix(2) == ["c:slot", "b:slot"])
            #expect(visit.client.scenes.map(\.slot) == [nil, nil, "left", "right"])
            visit.navigator.embed(nil, in: "left", of: split)
            #expect(visit.kinds == ["home", "split", "b"])
        }
    }

    @Test func oneSceneCannotFillTwoSlots() {
        withContainer { visit, split in
            let scene = Scene(kind: "a", id: "shared")
            visit.navigator.embed(scene, in: "left", of: split)
            #expect(Journal(visit.navigator.embed(scene, in: "left", of: split)).events == ["()", "completed"])
            let second = Journal(visit.navigator.embed(scene, in: "right", of: split))
            #expect(second.events == ["error: The scene is on screen already; make a new one."])
        }
    }

    @Test func aChildInASlotPushesOnTheContainersStack() throws {
        try withContainer { visit, split throws in
            let child = visit.make.screen("a", by: .root)
            let flow = Journal(visit.root.coordinate(to: child, in: "left", of: split))
            child.navigator.push(visit.make.scene("b"))
            #expect(visit.outline == ["home:root", "split:push", "a:slot", "b:push"])
            #expect(throws: HeadlessClient.Refusal.self) { try visit.client.send("tap", to: "a") }
            try visit.client.back()
            try visit.client.send("done", "chosen", to: "a")
            #expect(flow.events == ["chosen", "completed"])
        }
    }

    @Test func aChildEndsWithItsContainerOrWhenItsSlotIsTaken() throws {
        try withContainer { visit, split throws in
            let flows = ["a", "b"].map {
                Journal(visit.root.coordinate(to: visit.make.screen($0, by: .root), in: "left", of: split))
            }
            #expect(flows.map(\.events) == [["completed"], []])
            try visit.client.back()
            #expect(flows.map(\.events) == [["completed"], ["completed"]])
            #expect(visit.client.coordinatorCount == 1)
        }
    }

    @Test func aCrowdedContainerStillReplacesInPlace() {
        withContainer { visit, split in
            for kind in ["old", "new"] {
                for slot in 0..<50 { visit.navigator.embed(visit.make.scene(kind), in: "\(slot)", of: split) }
            }
            #expect(visit.kinds.dropFirst(2) == Array(repeating: "new", count: 50)[...])
        }
    }

    @Test func anAdoptedChildEndsWhenDismissedOrWithItsContainer() throws {
        final class Guest: Coordinator<Never> {
            override func start() -> Observable<Never> {
                navigator.root(Scene(kind: "guest")).ignoreElements().concat(Observable.never())
            }
        }
        try withContainer { visit, split in
            let guests = [visit.make.track(Guest()), visit.make.track(Guest())]
            for (guest, slot) in zip(guests, ["left", "right"]) { visit.root.adopt(guest, in: slot, of: split) }
            visit.root.dismiss(guests[0])
            #expect(visit.kinds == ["home", "split", "guest"])
            try visit.client.back()
            #expect(visit.client.coordinatorCount == 1)
        }
    }

    @Test func slotsCanBeRearranged() {
        withContainer { visit, split in
            for name in ["a", "b", "c"] { visit.navigator.embed(visit.make.scene(name), in: name, of: split) }
            visit.navigator.arrangeSlots(of: split, as: ["c", "a"])
            #expect(visit.kinds.suffix(3) == ["c", "a", "b"])
        }
    }
}
