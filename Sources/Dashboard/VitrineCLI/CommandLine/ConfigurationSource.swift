import FoundationEssentials
import VitrineConfig
import VitrineDashboard
import VitrineWidgets

/// Where the configuration comes from: the file that was named, or else `vitrine.yaml`, or else the starter.
struct ConfigurationSource: Sendable {
    static let usualPath = "vitrine.yaml"

    let path: String
    private let isNamed: Bool
    private let environment: [String: String]

    init(_ invocation: Invocation, path operand: String? = nil) {
        let named = operand ?? invocation[.config]
        (path, isNamed, environment) = (named ?? Self.usualPath, named != nil, invocation.environment)
    }

    func read() throws(ConfigErrors) -> ConfigFile {
        isNamed || FileManager.default.fileExists(atPath: path) ? try ConfigFile(path: path) : .starter
    }

    func decode(_ file: ConfigFile, registry: Registry = .stock()) throws(ConfigErrors) -> (
        value: Configuration, redactor: Redactor
    ) {
        try file.decode(environment: environment) { Configuration($0, registry: registry) }
    }
}
