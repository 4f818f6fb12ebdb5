import FoundationEssentials
import PackagePlugin

/// Compiles the files of `Public/` into the program, so that one binary runs from any folder.
@main
struct EmbedPublic: BuildToolPlugin {
    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        let package = context.package.directoryURL
        let folder = package.appending(path: "Public")
        let script = package.appending(path: "Sources/Plugins/embed-public")
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedFiles.swift")
        // Folders are inputs too, because adding or deleting a file changes only its folder.
        let contents = try FileManager.default.subpathsOfDirectory(atPath: folder.path)
        return [
            .buildCommand(
                displayName: "Embedding Public/",
                executable: URL(filePath: "/bin/sh"),
                arguments: [script.path, folder.path, output.path],
                inputFiles: [script, folder] + contents.sorted().map { folder.appending(path: $0) },
                outputFiles: [output])
        ]
    }
}
