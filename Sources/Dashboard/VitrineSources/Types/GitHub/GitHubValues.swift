import VitrineFormats
import VitrineJSON
import VitrineSupport

/// Turns GitHub's replies into values whose fields widgets find without being told.
enum GitHubValues {
    static func list(_ items: [JSON], total: Int?) -> JSON {
        ["value": .integer(total ?? items.count), "items": .array(items)]
    }

    static func elements(of reply: JSON?) throws(GitHubError) -> [JSON] {
        guard let elements = reply?.array else { throw .unreadable("it is not the list that was asked for.") }
        return elements
    }

    static func top(_ pages: [RepositoryPage], limit: Int) -> JSON {
        let repositories = pages.flatMap(\.repositories).uniqued(by: \.id).prefix(limit)
        return list(repositories.map(figures), total: pages.first?.total)
    }

    static func figures(of repository: Repository) -> JSON {
        [
            "title": .string(repository.name), "link": JSON(repository.url),
            "date": JSON(repository.pushedAt.map(DateText.iso)), "value": .integer(repository.stars),
            "detail": JSON(repository.description), "stars": .integer(repository.stars),
            "forks": .integer(repository.forks), "issues": .integer(repository.issues),
            "watchers": JSON(repository.watchers), "language": JSON(repository.language),
            "license": JSON(repository.license), "topics": .array(repository.topics.map(JSON.string)),
        ]
    }

    static func pull(_ reply: JSON) -> JSON {
        let (number, author) = (reply["number"]?.int, reply["user"]?.text("login"))
        let isDraft = reply["draft"]?.bool == true
        return [
            "title": .string(reply.text("title") ?? "Untitled"), "link": JSON(reply.gitHubLink),
            "date": reply.date("created_at"), "value": nil,
            "detail": detail(number.map { "#\($0)" }, author, isDraft ? "draft" : nil),
            "number": JSON(number), "author": JSON(author), "draft": .bool(isDraft),
            "branch": JSON(reply["head"]?.text("ref")), "updated": reply.date("updated_at"),
            "labels": .array(reply["labels"]?.array?.compactMap { $0["name"] } ?? []),
        ]
    }

    /// Nil for a draft, which only a token reveals and which is not released yet.
    static func release(_ reply: JSON) -> JSON? {
        guard reply["draft"]?.bool != true else { return nil }
        let tag = reply.text("tag_name")
        let title = reply.text("name") ?? tag ?? "Untitled"
        let isPrerelease = reply["prerelease"]?.bool == true
        return [
            "title": .string(title), "link": JSON(reply.gitHubLink), "date": reply.date("published_at"), "value": nil,
            "detail": detail(tag == title ? nil : tag, isPrerelease ? "pre-release" : nil),
            "tag": JSON(tag), "prerelease": .bool(isPrerelease), "author": JSON(reply["author"]?.text("login")),
        ]
    }

    /// The run's own word on the repository comes before `name`, which may be from before a rename.
    static func isFromFork(_ run: JSON, of name: String) -> Bool {
        let (head, base) = (run["head_repository"], run["repository"])
        if let headID = head?["id"]?.int, let baseID = base?["id"]?.int { return headID != baseID }
        // A fork that has been deleted leaves null.
        guard let headName = head?.text("full_name") else { return head == .some(.null) }
        return headName.lowercased() != (base?.text("full_name") ?? name).lowercased()
    }

    static func run(_ reply: JSON) -> JSON {
        let (workflow, branch, number) = (reply.text("name"), reply.text("head_branch"), reply["run_number"]?.int)
        let commit = reply["head_commit"]?.text("message")?.split(whereSeparator: \.isNewline).first.map(String.init)
        let status = reply.text("conclusion") ?? reply.text("status")
        let statusInWords = status?.split(separator: "_").joined(separator: " ")
        return [
            "title": .string(reply.text("display_title") ?? commit ?? workflow ?? "Untitled"),
            "link": JSON(reply.gitHubLink), "date": reply.date("created_at"), "value": nil,
            "detail": detail(workflow, branch, statusInWords), "level": .string(level(ofRun: status)),
            "status": JSON(status), "workflow": JSON(workflow), "branch": JSON(branch), "number": JSON(number),
            "event": JSON(reply.text("event")),
        ]
    }

    private static func level(ofRun status: String?) -> String {
        switch status {
        case "success": "ok"
        case "failure", "timed_out", "startup_failure": "critical"
        case "action_required", "cancelled", "stale": "warning"
        default: "unknown"
        }
    }

    private static func detail(_ parts: String?...) -> JSON {
        let known = parts.compactMap { $0 }
        return known.isEmpty ? nil : .string(known.joined(separator: " · "))
    }
}

extension JSON {
    /// GitHub writes both null and "" for nothing.
    fileprivate func text(_ key: String) -> String? { self[key]?.string.flatMap { $0.isEmpty ? nil : $0 } }

    fileprivate func date(_ key: String) -> JSON { JSON(text(key).flatMap(DateText.milliseconds).map(DateText.iso)) }
}
