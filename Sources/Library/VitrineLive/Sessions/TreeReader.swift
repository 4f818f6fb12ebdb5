import VitrineFlow
import VitrineHTTP

/// Remembers how much of a scene tree one reader has seen, and gives it the rest.
///
/// Nothing is queued: a reader that was slow gets the newest value of each Output.
struct TreeReader {
    private struct Cursor {
        let outputs: OutputSet
        let sceneNumber: Int
        var seen = 0

        var scene: String { outputs.sceneID(number: sceneNumber) }
    }

    private var cursors: [Cursor] = []
    private var revision: Int?

    /// Adds what is new to `bytes`. The first read gives a full snapshot.
    mutating func read(_ tree: SceneTree, into bytes: inout [UInt8], for hub: SessionHub) {
        if revision != tree.revision {
            bytes.add(
                frame: hub.navigationFrames.frame(for: tree.navigation, animated: revision != nil && tree.isAnimated))
            revision = tree.revision
            follow(tree)
        }
        for index in cursors.indices where cursors[index].seen != cursors[index].outputs.version {
            let cursor = cursors[index]
            var sent = 0
            for output in cursor.outputs.all where output.changedAt > cursor.seen {
                bytes.add(frame: frame(for: output, at: cursor))
                sent += 1
            }
            hub.traffic.events += sent
            if cursor.seen > 0 { hub.traffic.conflated += cursor.outputs.version - cursor.seen - sent }
            cursors[index].seen = cursor.outputs.version
        }
    }

    private mutating func follow(_ tree: SceneTree) {
        let known = Dictionary(cursors.map { (ObjectIdentifier($0.outputs), $0) }) { first, _ in first }
        cursors = tree.outputs.map { outputs, number in
            if let cursor = known[ObjectIdentifier(outputs)], cursor.sceneNumber == number { return cursor }
            return Cursor(outputs: outputs, sceneNumber: number)
        }
    }

    private func frame(for output: SceneOutput, at cursor: Cursor) -> [UInt8] {
        let isShared = cursor.outputs.isShared
        if let growth = output.growth, cursor.seen >= growth.since {
            let frame = growth.encoded ?? Frames.append(growth, to: output.name, scene: cursor.scene)
            if isShared { growth.encoded = frame }
            return frame
        }
        let frame = output.encoded ?? Frames.output(output, scene: cursor.scene)
        if isShared { output.encoded = frame }
        return frame
    }
}
