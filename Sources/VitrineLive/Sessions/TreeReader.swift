import VitrineFlow

/// Remembers how much of a scene tree one reader has seen, and gives it the rest.
///
/// Nothing is queued: a reader that was slow gets the newest value of each Output.
struct TreeReader {
    private struct Cursor {
        let scene: Scene
        let id: String
        var seen: Int
    }

    private var cursors: [Cursor] = []
    private var revision: Int?

    /// Adds what is new to `bytes`. The first read gives a full snapshot.
    mutating func read(_ tree: SceneTree, into bytes: inout [UInt8]) {
        if revision != tree.revision {
            let isAnimated = revision != nil && tree.isLastTransitionAnimated
            bytes.add(frame: Frames.navigation(tree.navigation, animated: isAnimated))
            revision = tree.revision
            follow(tree.scenes)
        }
        for index in cursors.indices where cursors[index].seen != cursors[index].scene.version {
            let cursor = cursors[index]
            for output in cursor.scene.outputs where output.changedAt > cursor.seen {
                bytes.add(frame: frame(for: output, at: cursor))
            }
            cursors[index].seen = cursor.scene.version
        }
    }

    private mutating func follow(_ scenes: [(id: String, scene: Scene)]) {
        let known = Dictionary(
            cursors.map { (ObjectIdentifier($0.scene), $0) }, uniquingKeysWith: { first, _ in first })
        cursors = scenes.flatMap { id, scene in
            scene.layers.map { layer in
                let cursor = known[ObjectIdentifier(layer)]
                return Cursor(scene: layer, id: id, seen: cursor?.id == id ? cursor?.seen ?? 0 : 0)
            }
        }
    }

    private func frame(for output: SceneOutput, at cursor: Cursor) -> [UInt8] {
        // Only a stable id makes the bytes the same for every reader, and so worth keeping.
        let isShared = cursor.scene.stableID != nil
        if let growth = output.growth, cursor.seen >= growth.since {
            let frame = output.encodedGrowth ?? Frames.append(growth, to: output.name, scene: cursor.id)
            if isShared { output.encodedGrowth = frame }
            return frame
        }
        let frame = output.encodedValue ?? Frames.output(output, scene: cursor.id)
        if isShared { output.encodedValue = frame }
        return frame
    }
}
