import FoundationEssentials
import Glibc
import VitrineLoop
import VitrineSupport

/// A YAML configuration, ready to be decoded.
///
///     let (settings, redactor) = try ConfigFile(path: "vitrine.yaml").decode(environment: environment, Settings.init)
package struct ConfigFile: Sendable {
    private static let sizeLimit = 16 << 20

    /// What error messages call the file.
    package let name: String
    /// The absolute folder from which the file's relative paths start.
    package let directory: String
    package let text: String
    /// What is read along with it.
    package var additions: [ConfigAdditions] = []

    package init(name: String, directory: String, text: String) {
        self.name = name
        self.directory = directory
        self.text = text
    }

    /// Reads a file in whichever encoding an editor saved it.
    package init(path: String) throws(ConfigErrors) {
        do {
            let directory = URL(filePath: path).absoluteURL.deletingLastPathComponent().path
            self.init(name: path, directory: directory, text: TextEncoding.decode(try Self.contents(of: path)))
        } catch {
            let problem = ConfigProblem(position: .start, message: "cannot read the file: \(error)")
            throw ConfigErrors(file: path, problems: [problem])
        }
    }

    /// Builds a value from the top-level keys, or throws every problem at once.
    package func decode<Value>(environment: [String: String], _ make: (ConfigKeys) -> Value) throws(ConfigErrors)
        -> (value: Value, redactor: Redactor)
    {
        let context = ConfigContext(directory: directory, environment: environment)
        var value: Value?
        do {
            let root = additions.reduce(try YAMLComposer.document(in: text, log: context)) { $1.added(to: $0) }
            value = ConfigField(node: root, name: "the file", context: context).section(isTopLevel: true, make)
        } catch {
            context.report(error.message, at: error.position)
        }
        let problems = context.problems
        guard let value, problems.isEmpty else { throw ConfigErrors(file: name, problems: problems) }
        return (value, context.redactor)
    }

    /// The same for only the keys that `make` asks for.
    package func peek<Value>(environment: [String: String], _ make: (ConfigKeys) -> Value) throws(ConfigErrors) -> (
        value: Value, redactor: Redactor
    ) {
        try decode(environment: environment) { keys in
            keys.passOverOthers()
            return make(keys)
        }
    }

    private static func contents(of path: String) throws(ConfigFault) -> [UInt8] {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw ConfigFault(String(cString: strerror(errno))) }
        defer { close(descriptor) }
        do {
            if let contents = try readWhole(descriptor, limit: sizeLimit) { return contents }
        } catch {
            throw ConfigFault(String(cString: strerror(error.code)))
        }
        throw ConfigFault("it is larger than \(sizeLimit >> 20) MiB")
    }
}
