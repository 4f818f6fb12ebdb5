import VitrineFormats
import VitrineJSON
import VitrineSources
import VitrineSupport

/// Tells which checks are down only because one that they depend on is.
///
/// The two are not made at the same moment. So a failure counts only once the other has been seen up both before and
/// after it: or a router's outage would begin and end with an alert for everything behind it.
struct CheckDependencies {
    private struct Link {
        let parent: Int
        /// When the parent was first seen up after its last outage. Nil during one.
        var parentUpSince: Timestamp? = .min
        /// The first of the check's present run of failures that began after that.
        var failingSince: Timestamp?
        /// Its failure that a new attempt has been asked for.
        var retried: Timestamp?
    }

    private var links: [Int: Link]

    init(parents: [Int?]) {
        links = Dictionary(
            uniqueKeysWithValues: zip(0..., parents).compactMap { place, parent in
                parent.map { (place, Link(parent: $0)) }
            })
    }

    /// For each check whose failure does not count so far, why. It asks for the fetches that would settle that sooner.
    mutating func excuses(among checks: [(name: String, source: LiveSource)], refresh: (LiveSource) -> Void) -> [Int:
        String]
    {
        var excuses: [Int: String] = [:]
        for (place, var link) in links {
            defer { links[place] = link }
            let (own, parent) = (checks[place].source, checks[link.parent])
            // A parent that cannot be checked must not hide anything.
            let isParentKnown = parent.source.reading.error == nil
            if parent.source.isDown, isParentKnown {
                link.parentUpSince = nil
            } else if link.parentUpSince == nil {
                link.parentUpSince = parent.source.reading.time
            }
            guard own.isDown, let failedAt = own.reading.time else {
                link.failingSince = nil
                continue
            }
            guard let upSince = link.parentUpSince else {
                (link.failingSince, excuses[place]) = (nil, "Not known while \(parent.name) is down.")
                continue
            }
            // A check that is down makes no retries, so it gets their time afresh: what is behind a router starts after it.
            let retries = own.definition.traits.retries
            let needed = max(own.exposure ?? .zero, retries.wait * retries.count)
            guard own.exposure == nil || failedAt - needed.milliseconds >= upSince else {
                excuses[place] = "Waiting for a check now that \(parent.name) is back."
                if own.isPolled, link.retried != failedAt { refresh(own) }
                link.retried = failedAt
                continue
            }
            let isNew = link.failingSince == nil
            link.failingSince = link.failingSince ?? failedAt
            guard parent.source.staleAfter != nil, isParentKnown,
                parent.source.reading.time ?? .min < link.failingSince ?? .min
            else { continue }
            excuses[place] = "Waiting for a check of \(parent.name)."
            if isNew { refresh(parent.source) }
        }
        return excuses
    }
}

extension LiveSource {
    var isDown: Bool { reading.value.map { Level(ofCheck: $0.isScalar ? ["up": $0] : $0) } == .critical }
}
