import VitrineJSON

extension SampleData {
    /// One for each query of the `github` source.
    package static var github: [SampleData] {
        [
            SampleData(name: "github-top") {
                GitHubValues.top([try SampleRepositories.page(1, of: .swift)], limit: 10)
            },
            SampleData(name: "github-repository") {
                GitHubValues.figures(of: try Repository(reply: SampleRepositories.reply(rank: 0, of: .swift)))
            },
            SampleData(name: "github-pulls") { try list(pullsReply, item: GitHubValues.pull) },
            SampleData(name: "github-runs") {
                let reply = try JSON(parsing: runsReply)
                let runs = try GitHubValues.elements(of: reply["workflow_runs"])
                return GitHubValues.list(runs.map(GitHubValues.run), total: reply["total_count"]?.int)
            },
            SampleData(name: "github-releases") { try list(releasesReply, item: GitHubValues.release) },
        ]
    }

    private static func list(_ reply: String, item: (JSON) -> JSON?) throws -> JSON {
        GitHubValues.list(try GitHubValues.elements(of: JSON(parsing: reply)).compactMap(item), total: nil)
    }

    private static let pullsReply = """
        [
          {"number": 218, "title": "Retry a refused connection once", "user": {"login": "sample-maren"},
           "head": {"ref": "retry"}, "created_at": "2026-01-01T08:40:00Z", "labels": [{"name": "networking"}]},
          {"number": 216, "title": "Read dates with a two-digit year", "user": {"login": "sample-quill"},
           "head": {"ref": "dates"}, "created_at": "2025-12-30T15:05:00Z", "draft": true},
          {"number": 211, "title": "Explain the cache in the manual", "user": {"login": "sample-imani"},
           "head": {"ref": "manual"}, "created_at": "2025-12-27T11:20:00Z", "labels": [{"name": "docs"}]}
        ]
        """

    private static let runsReply = """
        {"total_count": 4, "workflow_runs": [
          {"run_number": 904, "name": "Tests", "display_title": "Retry a refused connection once", "event": "push",
           "head_branch": "retry", "status": "in_progress", "created_at": "2026-01-01T08:41:00Z"},
          {"run_number": 903, "name": "Tests", "display_title": "Close idle connections", "event": "push",
           "head_branch": "main", "status": "completed", "conclusion": "success", "created_at": "2026-01-01T07:12:00Z"},
          {"run_number": 902, "name": "Tests", "display_title": "Read dates with a two-digit year", "event": "push",
           "head_branch": "dates", "status": "completed", "conclusion": "failure", "created_at": "2025-12-30T15:06:00Z"},
          {"run_number": 77, "name": "Release", "display_title": "Version 2.4", "event": "release",
           "head_branch": "main", "status": "completed", "conclusion": "success", "created_at": "2025-12-29T10:00:00Z"}
        ]}
        """

    private static let releasesReply = """
        [
          {"tag_name": "v2.5.0-beta.1", "name": "", "prerelease": true, "published_at": "2025-12-31T16:00:00Z"},
          {"tag_name": "v2.4.0", "name": "Quieter logs", "published_at": "2025-12-29T10:10:00Z"},
          {"tag_name": "v2.3.1", "name": "A fix for empty replies", "published_at": "2025-11-18T09:30:00Z"}
        ]
        """
}
