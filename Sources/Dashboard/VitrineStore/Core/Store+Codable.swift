import VitrineJSON
import VitrineRx

extension Store {
    /// The records of a collection that can be read as that type.
    package func records<Record: Decodable>(in collection: String, as type: Record.Type) -> [String: Record] {
        records(in: collection).compactMapValues { try? $0.decode(type) }
    }

    /// Keeps a value as a record, or with nil removes that.
    package func save<Record: Encodable>(_ record: Record?, for key: String, in collection: String) -> Single<Void> {
        .deferred { self.setRecord(try record.map { try JSON(encoding: $0) }, for: key, in: collection) }
    }
}
