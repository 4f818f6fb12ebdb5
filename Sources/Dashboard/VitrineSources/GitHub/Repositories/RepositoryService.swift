import VitrineRx
import VitrineSupport

/// Where the screens get public repositories from: GitHub, or the samples.
package protocol RepositoryService {
    var isSample: Bool { get }

    /// A page of a language's repositories, the most starred first. Pages count from 1.
    func page(_ number: Int, of language: Language, _ freshness: Freshness) -> Single<RepositoryPage>
    /// The repository called `OWNER/NAME`, which a viewer has reached from the list for `language`.
    func repository(named name: String, in language: Language, _ freshness: Freshness) -> Single<Repository>
}

package enum Freshness: Sendable {
    /// An answer from the last few minutes will do.
    case cached
    /// Someone has pressed Reload.
    case reloaded
}

package struct RepositoryPage: Equatable, Sendable {
    package static let size = 30
    /// How far GitHub lets a search be followed, however many results it counts.
    static let reach = 1000

    package let repositories: [Repository]
    /// The number of the page after this one, if there is one.
    package let next: Int?
    package let total: Int
    /// Nil for samples.
    package internal(set) var fetchedAt: Timestamp?
}
