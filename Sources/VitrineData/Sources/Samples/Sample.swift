import VitrineJSON

/// Invented data that stands in for a source that cannot be reached.
struct Sample {
    /// Every name that `sample:` takes.
    static var all: [Sample] {
        [Sample(name: "users") { try JSON(parsing: usersReply) }] + github
    }

    let name: String
    /// Reads an invented reply as the source would read a real one.
    let decode: () throws -> JSON
}
