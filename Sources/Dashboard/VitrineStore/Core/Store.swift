import VitrineJSON
import VitrineRx
import VitrineSupport

/// What is kept and shared. Features reach storage through this alone, so none knows what is behind it.
///
/// Reading is immediate, from a copy on the loop. A write starts when its `Single` is subscribed to, and disposing does
/// not take it back. Writes take effect in order: once one is stored, the copy changes, its stream says so, and only
/// then does the `Single` succeed. A write that fails, with a ``StoreError``, changes nothing, unless it is `unconfirmed`.
package protocol Store: AnyObject {
    /// The merged data of every pushed id.
    var pushed: PushLedger { get }
    /// Each change to ``pushed``. The value is nil for an id that was forgotten.
    var pushedChanges: Observable<(id: String, value: StoredValue?)> { get }
    func apply(_ change: PushChange) -> Single<Void>

    /// What each source had last read when the store was opened. An entry goes once its source has a newer one.
    var lastReadings: [String: StoredValue] { get }
    /// Keeps a source's reading, or with nil forgets it.
    func setLastReading(_ reading: StoredValue?, of source: String) -> Single<Void>

    /// A collection of small documents, such as sign-ins, by key.
    func records(in collection: String) -> [String: JSON]
    /// Each change to a collection. The record is nil for a key that was removed.
    func recordChanges(in collection: String) -> Observable<(key: String, record: JSON?)>
    /// Keeps a record, or with nil removes it.
    func setRecord(_ record: JSON?, for key: String, in collection: String) -> Single<Void>
    /// Keeps a record unless the key has one by then, which may be another node's.
    func addRecord(_ record: JSON, for key: String, in collection: String) -> Single<Void>
}

/// The collections that grow with what happens, and not with what an admin does.
package enum LogCollection: String {
    case alerts, audit, outages
}

/// A value with the time at which it was pushed or read.
package struct StoredValue: Equatable, Sendable {
    package let value: JSON
    package let time: Timestamp

    package init(value: JSON, time: Timestamp) {
        self.value = value
        self.time = time
    }
}
