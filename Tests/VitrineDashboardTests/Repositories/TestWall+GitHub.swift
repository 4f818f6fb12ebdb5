import VitrineJSON
import VitrineTesting

extension TestWall {
    /// The Repositories tab and a board with the widget. GitHub knows Swift and Go, and takes a second to answer.
    static func withRepositories(isOffline: Bool = false) throws -> TestWall {
        let yaml = """
            repositories: {language: Swift}
            boards: [{id: main}, {id: community, widgets: [{id: top, type: repositories, limit: 2}]}]
            """
        let wall = try TestWall(yaml, isOffline: isOffline)
        wall.web.delay = .seconds(1)
        for language in ["Swift", "Go"] { wall.list(["first", "second", "third"], for: language) }
        return wall
    }

    /// Sets what a search for the language finds. With nil, it cannot be reached.
    func list(_ names: [String]?, for language: String) {
        let url = "https://api.github.com/search/repositories?q=language%3A\(language)&sort=stars&order=desc"
        web.replies[url + "&per_page=30&page=1"] = names.map { names in
            let items = zip(1..., names).map { id, name -> JSON in
                ["id": .integer(id), "full_name": .string("\(language)/\(name)"), "language": .string(language)]
            }
            return ["items": .array(items)]
        }
    }
}

extension HeadlessClient {
    func list(_ output: String) throws -> JSON { try self.output(output, of: "repositoryList") }
    func detail(_ output: String) throws -> JSON { try self.output(output, of: "repositoryDetail") }
    func rowNames() throws -> [JSON] { try list("repositories").each("name") }

    func choose(_ language: JSON, in scene: String = "repositoryList") throws {
        try send("chooseLanguage", to: scene)
        try send("selectLanguage", language, to: "languageList")
    }
}
