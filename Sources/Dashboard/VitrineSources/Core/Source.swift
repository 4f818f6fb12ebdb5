import VitrineConfig
import VitrineFormats
import VitrineJSON
import VitrineRx

/// What every source has, whether it is polled or streams.
public protocol Source {
    /// What it knows of its values.
    var traits: SourceTraits { get }
}

extension Source {
    /// Nothing in particular.
    public var traits: SourceTraits { SourceTraits() }
}

/// A source that is asked again and again. Timing, back-off, `jq` and redaction are done for it.
public protocol PolledSource: Source {
    /// How often to ask unless `every` says otherwise.
    static var defaultInterval: Duration { get }

    /// Called once. Each subscription to the result is one fetch, so what it captures lasts from fetch to fetch.
    func fetch(in context: SourceContext) -> Single<Reading>
}

/// A source that can be asked about a board's time range.
public protocol RangedSource: PolledSource {
    /// The range that it keeps, whatever the board's.
    var ownRange: Duration? { get }
    /// A key that means nothing unless the board has a range.
    var keyThatNeedsRange: Located<String>? { get }

    /// Itself for that range: as points all across it, or else as figures for its end. Nil if that changes nothing.
    func following(_ range: TimeRange, asSeries: Bool) -> Self?
}

extension RangedSource {
    /// None.
    public var ownRange: Duration? { nil }
    /// None.
    public var keyThatNeedsRange: Located<String>? { nil }
}

/// A source that knows by itself when there is something new.
public protocol StreamingSource: Source {
    /// Each element is the work of reading one update. It may fail without ending the stream, and is skipped if a
    /// newer one arrives before its turn. A stream that fails is opened again after a back-off; one that ends is not.
    func updates(in context: SourceContext) -> Observable<Single<Reading>>
}

/// A source that is polled if it has a `url`, and watches a file if it has a `path`.
public protocol WebOrFileSource: PolledSource, StreamingSource {
    /// Nil if it is to be polled.
    var path: String? { get }
}

/// A failure of a source, in a sentence for viewers.
public struct SourceError: Error, Equatable, CustomStringConvertible {
    /// The sentence.
    public let description: String
    /// How long the other side has asked to be left alone.
    public let retryAfter: Duration?
    /// Whether it is only that a single fetch cannot tell, while a running server may do well.
    package private(set) var isInconclusive = false

    /// With `retryAfter`, the next attempt waits at least that long.
    public init(_ description: String, retryAfter: Duration? = nil) {
        self.description = description
        self.retryAfter = retryAfter
    }

    package init(inconclusive description: String) {
        self.init(description)
        isInconclusive = true
    }
}

/// A polled source whose values are JSON to begin with.
public protocol PolledJSONSource: PolledSource {
    /// Called once. Each subscription to the result is one fetch.
    func json(in context: SourceContext) -> Single<JSON>
}

extension PolledJSONSource {
    /// Its JSON, as of the time that it arrives.
    public func fetch(in context: SourceContext) -> Single<Reading> { json(in: context).map { Reading(value: $0) } }
}

extension PolledSource {
    /// A minute.
    public static var defaultInterval: Duration { .seconds(60) }

    static func cadence(in keys: ConfigKeys) -> Cadence {
        keys.optional("every", .cadence, "How often to fetch, or \"once\". The default is \(defaultInterval.written).")
            ?? .every(defaultInterval)
    }
}
