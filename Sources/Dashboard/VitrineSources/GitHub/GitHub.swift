import VitrineClient
import VitrineLoop
import VitrineSupport

/// The server's one connection to GitHub. Screens, widgets and sources share it, since they share its rate limits.
package struct GitHub {
    package let api: GitHubAPI
    /// The real repositories, or the samples when `--offline` forbids asking for them.
    package let repositories: any RepositoryService
    package let samples: any RepositoryService = SampleRepositories()
    /// The real repositories, whatever the mode.
    let search: RepositorySearch

    package init(environment: [String: String], client: any HTTPClient, clock: Clock, workers: any Offloading) {
        api = GitHubAPI(environment: environment, client: client, clock: clock, workers: workers)
        search = RepositorySearch(api: api, clock: clock)
        repositories = client.refuses(api.baseURL) ? samples : search
    }
}
