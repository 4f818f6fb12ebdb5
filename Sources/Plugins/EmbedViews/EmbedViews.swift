import FoundationEssentials
import PackagePlugin

/// Compiles a target's `Views` folder into it as `AppViews.embedded`, so that one binary runs from any folder.
@main
struct EmbedViews: BuildToolPlugin {
    private struct MissingFolder: Error, CustomStringConvertible {
        let target: String

        var description: String {
            "VitrineEmbedViews needs a folder named Views among the sources of the Swift target \(target)."
        }
    }

    func createBuildCommands(context: PluginContext, target: any Target) throws -> [Command] {
        guard let folder = (target as? SwiftSourceModuleTarget)?.directoryURL.appending(path: "Views"),
            let paths = try? FileManager.default.subpathsOfDirectory(atPath: folder.path)
        else { throw MissingFolder(target: target.name) }
        // The context's package is the app's, and the script is in this one.
        let script = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
            .appending(path: "embed-views")
        let output = context.pluginWorkDirectoryURL.appending(path: "EmbeddedViews.swift")
        // Folders are inputs too, because adding or deleting a file changes only its folder. An editor's lock is a link
        // to nowhere, which cannot be one.
        let contents = paths.sorted().map { folder.appending(path: $0) }
            .filter { FileManager.default.fileExists(atPath: $0.resolvingSymlinksInPath().path) }
        return [
            .buildCommand(
                displayName: "Embedding the views of \(target.name)",
                executable: URL(filePath: "/bin/sh"),
                arguments: [script.path, folder.path, output.path],
                inputFiles: [script, folder] + contents,
                outputFiles: [output])
        ]
    }
}
