import FoundationEssentials
import VitrineConfig

extension Subcommand {
    static var initialise: Subcommand {
        Subcommand(name: "init", summary: "Writes the starter, commented, to vitrine.yaml.", options: [.config]) {
            let path = ConfigurationSource($0).path
            guard !FileManager.default.fileExists(atPath: path) else {
                throw Failure("\(path) exists already; move it away to start again.")
            }
            do {
                try Data(ConfigFile.starter.text.utf8).write(to: URL(filePath: path), options: .withoutOverwriting)
            } catch {
                throw Failure("cannot write \(path); check that its folder exists and that you may write there.")
            }
            let option = path == ConfigurationSource.usualPath ? "" : " --config \(path)"
            Console.print("Wrote \(path). Run `vitrine\(option)`, and edit the file while it serves.")
        }
    }
}
