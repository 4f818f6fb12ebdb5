import Testing
import VitrineJSON
import VitrineRx
import VitrineTesting
import VitrineViews

struct FormTests {
    private let probe = Probe()

    @Test func anInvalidFormIsRefusedWithEachFieldsProblem() throws {
        let client = open(probe) {
            Form {
                TextField("Name", input: \.text).validate { $0.isEmpty ? "Enter a name." : nil }
                Toggle("Agree", input: \.flag).validate { $0 ? nil : "Agree first." }
                Button("Save", input: \.tap, role: .submit)
                Button("Cancel", input: \.number, value: 0)
            }
        }
        #expect(refusal { try client.tap("Save") }.hasSuffix("\"Name\": Enter a name. \"Agree\": Agree first."))
        try client.tap("Cancel")
        try client.fill("Name", with: "Ada")
        #expect(try client.view("Name").problem == nil && client.view("Agree").problem == "Agree first.")
        try client.toggle("Agree")
        try client.tap("Save")
        #expect(probe.heard == ["text ", "flag false", "number 0", "text Ada", "flag true", "tap"])
    }

    @Test func theViewModelJudgesAFieldThatNobodyTouched() throws {
        probe.judge = { $0.isEmpty ? "Empty." : nil }
        let client = open(probe) {
            Form {
                TextField("Name", input: \.text).validate(by: \.problem)
                Button("Save", input: \.tap, role: .submit)
            }
        }
        #expect(refusal { try client.tap("Save") }.hasSuffix("\"Name\": Empty."))
        #expect(try client.view("Name").problem == "Empty.")
        #expect(probe.heard == ["text "])
    }

    @Test func aFormSendsWhatItsFieldsShowAndOnlyOnce() throws {
        let client = open(probe) {
            Toggle("Outside", input: \.flag)
            Form {
                TextField("Name", input: \.text, text: \.text)
                Picker("Size", input: \.number, options: [4, 5])
                Button("Save", input: \.tap, role: .submit)
            }
        }
        try client.fill("Name", with: "typed")
        probe.text.accept("set")
        #expect(try client.view("Name").value == "set")
        try client.tap("Save")
        try client.tap("Save")
        #expect(probe.heard == ["text typed", "text set", "number 4", "tap", "tap"])
    }

    @Test func hearingOfAnUntouchedFieldDoesNotUndoAnother() throws {
        probe.judge = { [probe] _ in
            probe.flag.accept(false)
            return nil
        }
        defer { probe.judge = nil }
        let client = open(probe) {
            Form {
                Toggle("Gift", input: \.flag, isOn: \.flag)
                TextField("Name", input: \.text)
                Button("Save", input: \.tap, role: .submit)
            }
        }
        try client.toggle("Gift")
        try client.tap("Save")
        #expect(try client.view("Gift").value == true)
        #expect(probe.heard == ["flag true", "text ", "flag true", "tap"])
    }

    @Test func aToggleOutsideAFormShowsOnlyWhatItsOutputSays() throws {
        let client = open(probe) { Toggle("Power", input: \.flag, isOn: \.flag) }
        probe.flag.accept(false)
        try client.toggle("Power")
        #expect(try client.view("Power").value == false && probe.heard == ["flag true"])
        probe.flag.accept(true)
        #expect(try client.view("Power").value == true)
    }

    @Test func anOutputsLineBreaksBecomeThoseThatTheFieldCanHold() throws {
        let client = open(probe) {
            TextField("Line", input: \.text, text: \.text)
            TextField("Lines", input: \.other, text: \.text, kind: .multiline)
        }
        probe.text.accept("a\r\nb\rc")
        #expect(try client.view("Line").value == "a b c" && client.view("Lines").value == "a\nb\nc")
    }

    @Test func theTitleThatIsShownNamesThePage() {
        let client = open(probe) {
            VStack { Title("One") }.hidden(\.flag)
            Title("Two").shown(\.flag)
        }
        #expect(client.outputs["title"] == "One")
        probe.flag.accept(true)
        #expect(client.outputs["title"] == "Two")
    }

    @Test func hiddenAndDisabledFieldsNeitherCountNorTakeText() throws {
        let client = open(probe) {
            Form {
                VStack { TextField("Hidden", input: \.text).validate { _ in "Never right." } }.shown(\.flag)
                TextField("Locked", input: \.other).validate { _ in "Never right." }.disabled(true)
                Button("Save", input: \.tap, role: .submit)
            }
        }
        try client.tap("Save")
        #expect(refusal { try client.fill("Locked", with: "x") }.hasSuffix("is disabled"))
        #expect(probe.heard == ["tap"])
    }

    @Test(arguments: [nil, 7, ["a"], "two\nlines", "two\r\nlines"] as [JSON])
    func aFieldTakesOneLineOfText(value: JSON) throws {
        let client = open(probe) { TextField("Name", input: \.text) }
        #expect(client.forge(["id": try client.id(ofFirst: "field"), "value": value]).contains("expected"))
        #expect(probe.heard == [])
    }

    @Test func aLongerFieldTakesSeveral() throws {
        let client = open(probe) { TextField("About", input: \.text, kind: .multiline) }
        try client.fill("About", with: "a\nb")
        client.disconnect()
        client.reconnect()
        #expect(try client.view("About").value == "a\nb")
    }

    @Test func aPasswordNeverComesBack() throws {
        let client = open(probe) { TextField("Password", input: \.text, kind: .password) }
        try client.fill("Password", with: "hunter2")
        #expect(probe.heard == ["text hunter2"])
        #expect(!"\(client.outputs)".contains("hunter2"))
    }

    @Test func aPickerTakesOnlyWhatIsOnOffer() throws {
        let client = open(probe) {
            Form {
                Picker("Who", input: \.item, options: \.items, selection: \.item, title: \.name)
                Button("Save", input: \.tap, role: .submit)
            }
        }
        let (ada, twin, bo) = (
            Probe.Item(id: 1, name: "Ada"), Probe.Item(id: 2, name: "Ada"), Probe.Item(id: 3, name: "Bo")
        )
        probe.item.accept(twin)
        probe.items.accept([ada, twin, bo])
        #expect(try client.view("Who").options == ["Ada", "Ada (2)", "Bo"])
        #expect(try client.view("Who").value == "Ada (2)")
        try client.chooseOption("Bo", in: "Who")
        probe.items.accept([ada])
        #expect(try client.view("Who").value == nil)
        #expect(refusal { try client.chooseOption("Bo", in: "Who") }.hasSuffix("\"Who\" has no such option"))
        #expect(refusal { try client.tap("Save") }.hasSuffix("\"Who\": Choose one."))
        #expect(probe.heard == ["item Bo"])
    }
}
