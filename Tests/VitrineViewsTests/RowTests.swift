import Testing
import VitrineJSON
import VitrineRx
import VitrineTesting
import VitrineViews

struct RowTests {
    private let probe = Probe()
    private let milk = Probe.Item(id: 1, name: "Milk")
    private let eggs = Probe.Item(id: 2, name: "Eggs")

    private func openList() -> HeadlessClient {
        open(probe) {
            List(\.items, empty: "Nothing.") { item in
                Text(item.name)
                if item.isDone { Text("Done") } else { Button("Buy", input: \.item, value: item).disabled(\.flag) }
            }
        }
    }

    private func layouts(of client: HeadlessClient) -> JSON? {
        client.outputs.first { $0.key.hasSuffix("layouts") }?.value
    }

    @Test func aListIsNotCalledEmptyBeforeItsOutputSaysSo() {
        let client = openList()
        #expect(client.texts == [])
        probe.items.accept([])
        #expect(client.texts == ["Nothing."])
    }

    @Test func aButtonSendsItsRowsItemAsItIsNow() throws {
        let client = openList()
        probe.items.accept([milk, eggs])
        let control: JSON = ["id": try client.id(ofFirst: "button"), "row": "1"]
        try client.tap("Buy", inRow: "Eggs")
        probe.items.accept([eggs, .init(id: 1, name: "Oat milk")])
        #expect(client.forge(control) == "")
        #expect(probe.heard == ["item Eggs", "item Oat milk"])
        #expect(refusal { try client.tap("Buy") }.hasPrefix("2 views say \"Buy\""))
    }

    @Test func whatIsNoLongerOnOfferIsRefused() throws {
        let client = openList()
        probe.items.accept([milk, eggs])
        let id = try client.id(ofFirst: "button")
        probe.items.accept([.init(id: 1, name: "Milk", isDone: true), .init(id: 3, name: "Tea")])
        probe.flag.accept(true)
        #expect(client.forge(["id": id, "row": "1"]).contains("the screen has no"))
        #expect(client.forge(["id": id, "row": "2"]).hasSuffix("there is no row \"2\""))
        #expect(client.forge(["id": id, "row": "3"]).hasSuffix("is disabled"))
        #expect(client.forge(["id": id]).contains("needs that row's key"))
        #expect(try !client.view("Buy", inRow: "Tea").isEnabled)
        #expect(probe.heard == [])
    }

    @Test func rowsShareLayoutsThatHoldNoValues() throws {
        let client = openList()
        probe.items.accept([milk, .init(id: 2, name: "Eggs", isDone: true)])
        let first = try #require(layouts(of: client))
        probe.items.accept((0..<500).map { .init(id: $0, name: "Item \($0)", isDone: $0.isMultiple(of: 2)) })
        #expect(client.rows.count == 500 && client.rows[2] == ["Item 2", "Done"])
        #expect(first.object?.count == 2 && layouts(of: client) == first)
        #expect(!"\(first)".contains("Milk"))
    }

    @Test func layoutsThatNoRowHasDoNotPileUp() throws {
        let client = open(probe) { List(\.items) { item in for _ in 0..<item.id { Text("*") } } }
        for count in 1...60 { probe.items.accept([.init(id: count, name: "")]) }
        #expect(client.rows.map(\.count) == [60])
        #expect(try #require(layouts(of: client)?.object).count <= 17)
    }

    @Test func repeatedIdsAreStillToldApart() throws {
        let client = open(probe) {
            List(\.items, id: \.name) { item in Button("Take \(item.id)", input: \.number, value: item.id) }
        }
        probe.items.accept([.init(id: 1, name: "a"), .init(id: 2, name: "a (2)"), .init(id: 3, name: "a")])
        for id in 1...3 { try client.tap("Take \(id)") }
        #expect(probe.heard == ["number 1", "number 2", "number 3"])
    }

    private func key(ofRow index: Int, in client: HeadlessClient) -> JSON {
        client.outputs.first { $0.key.hasSuffix("rows") }?.value[index]?[0] ?? nil
    }

    @Test(arguments: [true, false])
    func aSecondClickDoesNotReachTheRowThatLooksTheSame(areEqual: Bool) throws {
        let client = open(probe) {
            List(\.items, id: areEqual ? \.sameStamp : \.stamp) { item in Button("Delete", input: \.item, value: item) }
        }
        probe.items.accept([milk, eggs])
        let click: JSON = ["id": try client.id(ofFirst: "button"), "row": key(ofRow: 0, in: client)]
        #expect(client.forge(click) == "")
        probe.items.accept([eggs])
        #expect(client.forge(click).contains("there is no row"))
        #expect(probe.heard == ["item Milk"])
    }

    @Test func aLoopedButtonIsRefusedOnceItsRowHasChanged() throws {
        let client = open(probe) {
            List(\.items) { item in for letter in item.name { Button("\(letter)", input: \.text, value: "\(letter)") } }
        }
        probe.items.accept([.init(id: 1, name: "xy")])
        let click: JSON = ["id": try client.id(ofFirst: "button"), "row": "1", "cells": ["x", "y"]]
        #expect(client.forge(click) == "")
        probe.items.accept([.init(id: 1, name: "y")])
        #expect(client.forge(click).contains("the row has changed"))
        #expect(probe.heard == ["text x"])
    }

    @Test func aTablesToggleShowsItsItemAndSendsTheWish() throws {
        let client = open(probe) {
            Table(\.items) {
                TableColumn("Name", value: \.name)
                TableColumn("Number", value: \.id, alignment: .trailing)
                TableColumn("State") { item in Toggle("Done", input: \.mark, value: item.id, isOn: item.isDone) }
            }
        }
        probe.items.accept([milk, eggs])
        #expect(client.rows == [["Milk", "1"], ["Eggs", "2"]])
        try client.toggle("Done", inRow: "Eggs")
        #expect(probe.heard == ["mark 2 true"])
        #expect(try client.view("Done", inRow: "Eggs").value == false)
    }

    @Test func aFieldInARowIsNamedAsAMistake() {
        let client = open(probe) { List(\.items) { _ in TextField("Name", input: \.text) } }
        probe.items.accept([milk])
        #expect(client.texts.map { $0.hasPrefix("The field \"Name\" cannot be in a row") } == [true])
    }
}

/// Like a date, it prints less than it holds.
private struct Stamp: Hashable, CustomStringConvertible {
    let number: Int

    var description: String { "noon" }
}

extension Probe.Item {
    fileprivate var stamp: Stamp { Stamp(number: id) }
    fileprivate var sameStamp: Stamp { Stamp(number: 0) }
}
