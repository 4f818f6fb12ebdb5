import Testing
import VitrineFlow
import VitrineRx
import VitrineTesting

struct AlertTests {
    private func ask(_ visit: Visit) -> Journal {
        let choices: [AlertCoordinator<Int>.Choice] = [
            .init("Keep", role: .cancel, value: 1), .init("Delete", role: .destructive, value: 2),
        ]
        return visit.start(visit.make.track(AlertCoordinator(title: "Sure?", choices: choices)))
    }

    @Test func choosingGivesTheTypedValue() throws {
        try Visit.run { visit throws in
            let answer = ask(visit)
            let shown = try visit.client.output("alert", of: "alert")
            #expect(shown["choices"]?[1] == ["id": "Delete", "title": "Delete", "role": "destructive"])
            try visit.client.send("choose", "Delete", to: "alert")
            #expect(answer.events == ["2", "completed"])
            #expect(visit.kinds == ["home"])
        }
    }

    @Test func anAlertOutlastsAWrongChoiceAndADropButNotEscape() throws {
        try Visit.run { visit throws in
            let answer = ask(visit)
            #expect(throws: HeadlessClient.Refusal.self) { try visit.client.send("choose", "Burn", to: "alert") }
            visit.client.disconnect()
            visit.client.reconnect()
            #expect(try visit.client.output("alert", of: "alert")["title"] == "Sure?")
            try visit.client.back()
            #expect(answer.events == ["completed"])
        }
    }

    @Test func aToastIsAnEffect() {
        Visit.run { visit in
            visit.navigator.toast("Saved")
            #expect(visit.client.effects.map(\.name) == ["toast"])
            #expect(visit.client.effects.map(\.value) == ["Saved"])
        }
    }
}
