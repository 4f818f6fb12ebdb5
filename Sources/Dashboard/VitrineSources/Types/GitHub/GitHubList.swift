import VitrineJSON
import VitrineRx

/// One of GitHub's paged lists, of which some entries may be unwanted.
struct GitHubList {
    private struct Page: Sendable {
        /// An unwanted entry has no item.
        var entries: [(id: Int?, item: JSON?)]
        var links: PageLinks
        var total: Int?

        var items: [JSON] { entries.compactMap(\.item) }

        /// An entry that arrives between two requests pushes one that was seen onto the next page.
        func followed(by next: Page) -> Page {
            let seen = Set(entries.compactMap(\.id))
            let fresh = next.entries.filter { $0.id.map(seen.contains) != true }
            return Page(entries: entries + fresh, links: next.links, total: next.total)
        }
    }

    /// At a hundred to a page, this is all that GitHub gives of a filtered list of runs.
    private static let mostPages = 10

    let path: String
    var filters: [(String, String)] = []
    /// The field of the reply that holds the list, unless the reply is the list.
    var field: String?
    /// The size of the pages in which to look further, once unwanted entries have taken the place of others.
    var searchSize = 100
    let context: SourceContext
    /// Nil for an unwanted entry.
    let item: @Sendable (JSON) -> JSON?

    /// The first wanted items, and the total less the unwanted entries that were met on the way.
    func value(limit: Int) -> Single<JSON> {
        page(1, size: limit)
            .flatMap { first in
                if first.links.next == nil || first.items.count >= limit {
                    return counted(first, isOneToAPage: limit == 1)
                }
                let size = max(searchSize, limit)
                return (size == limit ? .just(first) : page(1, size: size))
                    .flatMap { extended($0, from: 2, size: size, to: limit) }
                    .flatMap { counted($0, isOneToAPage: false) }
            }
            .map { found in
                let items = found.items
                guard !items.isEmpty || found.links.next == nil else {
                    let count = found.entries.count
                    throw SourceError("GitHub's newest \(count) entries are all drafts, or runs from forks.")
                }
                let total = found.total.map { max($0, found.entries.count) - (found.entries.count - items.count) }
                return GitHubValues.list(Array(items.prefix(limit)), total: total ?? items.count)
            }
    }

    private func extended(_ found: Page, from number: Int, size: Int, to limit: Int) -> Single<Page> {
        guard found.links.next != nil, found.items.count < limit, number <= Self.mostPages else { return .just(found) }
        return page(number, size: size).flatMap {
            extended(found.followed(by: $0), from: number + 1, size: size, to: limit)
        }
    }

    /// Most replies hold no total. With one entry to a page, the number of the last page is the total.
    private func counted(_ found: Page, isOneToAPage: Bool) -> Single<Page> {
        guard found.total == nil, found.links.next != nil else { return .just(found) }
        return (isOneToAPage ? .just(found) : page(1, size: 1)).map {
            Page(entries: found.entries, links: found.links, total: $0.links.last)
        }
    }

    private func page(_ number: Int, size: Int) -> Single<Page> {
        let query = filters + [("per_page", "\(size)")] + (number > 1 ? [("page", "\(number)")] : [])
        return context.services.github.api.get(path, query: query, timeout: context.timeout) {
            [field, item] reply, links in
            let entries = try GitHubValues.elements(of: field.map { reply[$0] } ?? reply)
            return Page(
                entries: entries.map { ($0["id"]?.int, item($0)) }, links: links, total: reply["total_count"]?.int)
        }
    }
}
