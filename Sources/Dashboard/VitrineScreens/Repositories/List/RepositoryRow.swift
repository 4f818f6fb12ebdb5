import VitrineJSON
import VitrineSources

/// A repository as a list shows it.
struct RepositoryRow: Encodable {
    let repository: Repository

    var fields: JSONObject {
        [
            "id": .string(RowID(repository).text), "name": .string(repository.name),
            "description": JSON(repository.description), "stars": .integer(repository.stars),
            "url": JSON(repository.url),
        ]
    }

    func encode(to encoder: any Encoder) throws { try JSON.object(fields).encode(to: encoder) }
}

/// A row's `id`. It goes out as text, and may come back as a number from a script.
struct RowID: Decodable, Equatable {
    let text: String

    init(_ repository: Repository) { text = String(repository.id) }

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        text = try (try? value.decode(Int.self)).map(String.init) ?? value.decode(String.self)
    }
}
