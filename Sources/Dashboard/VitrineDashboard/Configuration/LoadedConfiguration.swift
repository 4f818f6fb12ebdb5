import VitrineConfig

/// A file's configuration, with a board for each of its Grafana dashboards.
package struct LoadedConfiguration {
    package let value: Configuration
    package let redactor: Redactor
    package let imports: [Import]
    /// What is amiss, but stops nothing.
    package let warnings: [String]
    /// Empty until they have been read.
    package var ownFiles = OwnFiles()
}
