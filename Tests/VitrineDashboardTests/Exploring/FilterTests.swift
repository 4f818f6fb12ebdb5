import Testing
import VitrineJSON

@Suite struct FilterTests {
    @Test func aMisspeltLabelIsAnErrorAndNotAllClear() throws {
        let alerts = #"[{"name": "DiskFull", "labels": {"severity": "critical"}}]"#
        #expect(try Card("type: list, worst-row: true, filter: {severity: critical}", json: alerts).level == "critical")
        let card = try Card("type: list, worst-row: true, filter: {sevrity: critical}", json: alerts)
        #expect(card.level == "unknown" && card.error.contains(#"did you mean "severity"?"#))
    }

    @Test func aFigureBesideTheRowsCannotBeFiltered() throws {
        let json = #"{"total": 60, "rows": [{"region": "North", "n": 20}, {"region": "South", "n": 40}]}"#
        #expect(try Card("type: number, value: rows.0.n, filter: {region: South}", json: json)["data.value"] == 40)
        for type in ["number", "gauge", "text", "chart"] {
            let card = try Card("type: \(type), value: total, filter: {region: South}", json: json)
            #expect(card.error.hasPrefix(#""filter" needs a figure that is picked from a list"#))
        }
    }

    @Test(arguments: [("city: $city", [1]), ("region: $region, city: $city", [1, 2])])
    func allCitiesOfARegionAreNotThoseOfAnother(filter: String, sales: [Int]) throws {
        let variables =
            "{region: {source: s, field: region}, city: {source: s, field: city, all: true, filter: {region: $region}}}"
        let fleet = try Fleet(
            "variables: \(variables), widgets: [{id: t, type: table, source: s, columns: [n], filter: {\(filter)}}]",
            more: "sources: {s: {type: http, url: 'http://test/a.csv'}},"
        ) { $0.test.web.texts["http://test/a.csv"] = "region,city,n\nNorth,Oslo,1\nNorth,,2\nSouth,,7\n" }
        #expect(try fleet.open().output("page", of: "table")["rows"]?.each("cells") == sales.map { [.integer($0)] })
    }
}
