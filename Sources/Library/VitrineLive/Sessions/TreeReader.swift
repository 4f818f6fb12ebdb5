import VitrineFlow
import VitrineHTTP
import VitrineJSON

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
    /// Whether it has asked for the shorter forms of Outputs.
    private let isCompact: Bool

    init(isCompact: Bool = false) { self.isCompact = isCompact }

    /// Adds what is new to `batch`. The first read gives a full snapshot.
    mutating func read(_ tree: SceneTree, into batch: inout FrameBatch, for hub: SessionHub) {
        if revision != tree.revision {
            batch.add(hub.recentFrames.navigation(of: tree, animated: revision != nil && tree.isAnimated))
            revision = tree.revision
            follow(tree)
        }
        for index in cursors.indices where cursors[index].seen != cursors[index].outputs.version {
            let cursor = cursors[index]
            var sent = 0
            for output in cursor.outputs.all where output.changedAt > cursor.seen {
                if output.isLikeOthers {
                    batch.add(hub.recentFrames.frame(for: output, scene: cursor.scene))
                } else {
                    batch.add(frame(for: output, at: cursor))
                }
                sent += 1
            }
            hub.traffic.events += sent
            if cursor.seen > 0 { hub.traffic.conflated += cursor.outputs.version - cursor.seen - sent }
            cursors[index].seen = cursor.outputs.version
        }
    }

    private mutating func follow(_ tree: SceneTree) {
        let known = Dictionary(cursors.map { (ObjectIdentifier($0.outputs), $0) }) { first, _ in first }
        var current: [Cursor] = []
        current.reserveCapacity(tree.shownCount)
        tree.eachOutputSet { outputs, number in
            let cursor = known[ObjectIdentifier(outputs)]
            current.append(
                Cursor(
                    outputs: outputs, sceneNumber: number, seen: cursor?.sceneNumber == number ? cursor?.seen ?? 0 : 0))
        }
        cursors = current
    }

    private func frame(for output: SceneOutput, at cursor: Cursor) -> [UInt8] {
        guard isCompact, let packing = output.packing, let latest = packing.latest else {
            return plainFrame(for: output, at: cursor)
        }
        func frame(_ value: JSON?) -> [UInt8]? {
            value.map { Frames.output($0, named: output.name, scene: cursor.scene, as: latest.event) }
        }
        func whole() -> [UInt8] {
            let whole = packing.encoded.whole ?? frame(latest.whole) ?? wholeFrame(for: output, at: cursor)
            if cursor.outputs.isShared { packing.encoded.whole = whole }
            return whole
        }
        guard let since = packing.since, cursor.seen >= since else { return whole() }
        let change = packing.encoded.change ?? frame(packing.change) ?? whole()
        if cursor.outputs.isShared { packing.encoded.change = change }
        return change
    }

    private func plainFrame(for output: SceneOutput, at cursor: Cursor) -> [UInt8] {
        guard let growth = output.growth, cursor.seen >= growth.since else {
            return wholeFrame(for: output, at: cursor)
        }
        let frame = growth.encoded ?? Frames.append(growth, to: output.name, scene: cursor.scene)
        if cursor.outputs.isShared { growth.encoded = frame }
        return frame
    }

    private func wholeFrame(for output: SceneOutput, at cursor: Cursor) -> [UInt8] {
        let frame = output.encoded ?? Frames.output(output.value, named: output.name, scene: cursor.scene)
        if cursor.outputs.isShared { output.encoded = frame }
        return frame
    }
}
