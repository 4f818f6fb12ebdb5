import VitrineBoards
import VitrineClient
import VitrineConfig
import VitrineGrafana
import VitrineSupport
import VitrineWidgets

@testable import VitrineDashboard

func fuzzGrafana(_ bytes: [UInt8]) throws -> Bool {
    let secret = randomToken()
    func load(_ yaml: String, with texts: [DashboardText] = []) throws -> LoadedConfiguration {
        let file = ConfigFile(name: "fuzz.yaml", directory: "/", text: yaml)
        return try ConfigurationLoader(file, environment: ["SECRET": secret], registry: .basic).load(texts)
    }
    var text = DashboardText(origin: "/d.json", names: ["d"])
    text.bytes = bytes
    // No dashboard, however wrong, may keep the rest of the configuration from loading.
    let loaded = try load("grafana: {dashboards: d, prometheus: {url: 'http://test'}}", with: [text])
    guard let imported = loaded.imports.first, imported.shown != nil else { return false }
    try expect(imported.report.allSatisfy { !$0.utf8.contains(0x0A) }, "each omission is one line")

    let anchor = (Servers.usual, Servers.sourceKeys.adding(["url": "http://test"]))
    let yaml = ConfigAdditions(["boards": [imported.board.keys]], anchors: [anchor]).yaml
    try expect(try load(yaml).widgetIDs == loaded.widgetIDs, "what `vitrine import` prints has the same widgets")

    let viewing = try Viewing(loaded.value.wall, redactor: loaded.redactor, replies: .prometheusReplies)
    for request in viewing.test.web.sent {
        try expect(WebURL(request.url)?.host == "test", "a dashboard reaches no other host")
        try expect(!"\(request)".contains(secret), "a dashboard does not reach the environment")
    }
    try viewing.finish()
    return true
}

extension LoadedConfiguration {
    fileprivate var widgetIDs: [String] { value.wall.boards.flatMap(\.widgets).map(\.id.value) }
}
