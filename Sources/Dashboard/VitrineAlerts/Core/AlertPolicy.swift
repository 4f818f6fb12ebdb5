import VitrineFormats
import VitrineSupport

/// A widget's rule, with the wall's defaults filled in.
struct AlertPolicy {
    /// An alert that returns within this time is flapping.
    static let relapseTime = Duration.seconds(300)
    /// How long a value must stay well before its alert is resolved: at first, after a relapse, and after several.
    static let calms: [Duration] = [.seconds(2), .seconds(60), relapseTime]

    let delay: Duration
    let takesOver: Bool
    let level: Level
    let notifiers: [String]
    let reminder: Duration?

    /// A fault is a relapse if the last got well after this time, and so was resolved a calm later.
    func horizon(after relapses: Int, at now: Timestamp) -> Timestamp {
        now - (Self.relapseTime + calm(after: relapses)).milliseconds
    }

    /// Nobody would want a wall covered for five minutes by something that is well.
    func calm(after relapses: Int) -> Duration { Self.calms[min(max(relapses, 0), takesOver ? 1 : 2)] }
}
