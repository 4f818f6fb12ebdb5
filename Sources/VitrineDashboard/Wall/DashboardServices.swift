import VitrineData
import VitrineLoop
import VitrineStore

/// Everything outside the dashboard that its features use.
package struct DashboardServices {
    let clock: Clock
    let workers: any Offloading
    let sources: SourcePool
    let pushed: PushedValues
    let history: History

    var github: GitHub { sources.github }
    var peers: any Peers { sources.peers }

    package init(clock: Clock, workers: any Offloading, sources: SourcePool, pushed: PushedValues, history: History) {
        self.clock = clock
        self.workers = workers
        self.sources = sources
        self.pushed = pushed
        self.history = history
    }
}
