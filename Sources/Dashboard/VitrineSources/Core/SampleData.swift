import VitrineJSON

/// Invented data that stands in for a source that cannot be reached.
package struct SampleData {
    package let name: String
    /// Reads an invented reply as the source would read a real one.
    package let decode: () throws -> JSON
}
