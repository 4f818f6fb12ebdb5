/// A file of this folder, compiled into the program. The `VitrineEmbedPublic` plugin lists them all as `embeddedFiles`.
package struct EmbeddedFile: Sendable {
    package let path: String
    /// Base64, which compiles far faster than an array of bytes.
    package let content: StaticString
    package let gzipped: StaticString
}
