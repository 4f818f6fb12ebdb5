import FoundationEssentials
import VitrineAlerts
import VitrineConfig
import VitrineWidgets

/// Where the configuration comes from: the file that was named, or else `vitrine.yaml`, or else the starter. The flags
/// for Grafana add to a file, and take the starter's place.
struct ConfigurationSource: Sendable {
    static let usualPath = "vitrine.yaml"

    let path: String
    private let isNamed: Bool
    private let environment: [String: String]
    private let flags: ConfigAdditions?

    init(_ invocation: Invocation, path operand: String? = nil) {
        let named = operand ?? invocation[.config]
        (path, isNamed, environment) = (named ?? Self.usualPath, named != nil, invocation.environment)
        flags = ConfigAdditions(dashboards: invocation.values(of: .grafana), prometheus: invocation[.prometheus])
    }

    /// A reload must not fall back on the starter, since the file may be gone only for a moment.
    func read(needsFile: Bool = false) throws(ConfigErrors) -> ConfigFile {
        let hasFile = isNamed || needsFile || FileManager.default.fileExists(atPath: path)
        var file = hasFile ? try ConfigFile(path: path) : flags == nil ? .starter : .commandLine
        file.additions = [flags].compactMap(\.self)
        return file
    }

    func loader(for file: ConfigFile, registry: Registry, notifiers: NotifierRegistry) -> ConfigurationLoader {
        ConfigurationLoader(file, environment: environment, registry: registry, notifiers: notifiers)
    }

    /// With the dashboards that are in files.
    func load(_ file: ConfigFile, with own: OwnParts) throws -> LoadedConfiguration {
        let loader = loader(for: file, registry: own.registry(), notifiers: own.notifierRegistry)
        let awaited = loader.grafana?.remotes.map(DashboardText.init) ?? []
        var loaded = try loader.load(DashboardFiles(for: loader).texts + awaited)
        loaded.ownFiles = try OwnFiles(loaded.value.servedFiles).checked(for: file.name)
        return loaded
    }
}

extension ConfigFile {
    /// Has nothing of its own.
    static let commandLine = ConfigFile(name: "the command line", directory: ".", text: "{}")
}

extension ConfigAdditions {
    /// Nil if neither is given. The paths start from the current folder, wherever the file lies.
    init?(dashboards: [String], prometheus: String?) {
        guard !dashboards.isEmpty || prometheus != nil else { return nil }
        let paths = dashboards.map { $0.hasPrefix("/") ? $0 : FileManager.default.currentDirectoryPath + "/" + $0 }
        let grafana: DraftKeys = ["prometheus": ["url": prometheus] as DraftKeys, "dashboards": paths]
        self.init(["grafana": grafana])
    }
}

extension DashboardFiles {
    /// For a start, at which paths that all lead nowhere are a slip.
    init(for loader: ConfigurationLoader) throws {
        self.init(at: loader.grafana?.paths ?? [])
        guard !isFound, loader.grafana?.remotes.isEmpty == true, let first = texts.first else { return }
        throw Failure("cannot read the dashboards at \(first.origin): \(first.failure ?? "")")
    }
}
