import VitrineFlow
import VitrineJSON

/// Remembers the last frames that were one session's own. Viewers come in crowds, as after a restart, and most open the
/// same page.
final class RecentFrames {
    private var navigation: (value: Navigation, animated: Bool, frame: [UInt8])?
    private var outputs: [(name: String, scene: String, value: JSON, frame: [UInt8])] = []

    func navigation(of tree: SceneTree, animated: Bool) -> [UInt8] {
        if let navigation, navigation.animated == animated, tree.shows(navigation.value) { return navigation.frame }
        let value = tree.navigation
        let frame = Frames.navigation(value, animated: animated)
        navigation = (value, animated, frame)
        return frame
    }

    /// Only for the few names of a set that `isLikeOthers`.
    func frame(for output: SceneOutput, scene: String) -> [UInt8] {
        let index = outputs.indices.first { outputs[$0].name == output.name }
        if let index, outputs[index].scene == scene, outputs[index].value == output.value {
            return outputs[index].frame
        }
        if let index { outputs.remove(at: index) }
        let frame = Frames.output(output.value, named: output.name, scene: scene)
        outputs.append((output.name, scene, output.value, frame))
        return frame
    }
}
