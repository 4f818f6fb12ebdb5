import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: heartbeat`: a check of a job that calls us.
struct HeartbeatSource: StreamingSource {
    private static let longestBetweenSamples = Duration.seconds(60)

    let traits: SourceTraits
    private let key: String
    private let interval: Duration
    private let grace: Duration

    init(_ keys: ConfigKeys) {
        let secret = ConfigValue<String>.secret.validated("use 8 to 64 letters, digits and _ . -, hard to guess") {
            $0.isIdentifier && $0.count >= 8
        }
        key = Heartbeats.key(for: keys.required("token", secret, "The secret end of /api/heartbeats/TOKEN."))
        interval = keys.required(
            "every", .duration(in: .milliseconds(100) ... .seconds(366 * 86_400)), "How often the job calls.")
        grace =
            keys.optional(
                "grace", .duration(in: .zero ... .seconds(366 * 86_400)),
                "How late a call may be; half of \"every\", and 1h at most, if unset.")
            ?? min(interval / 2, .seconds(3600))
        traits = SourceTraits { [key, period = interval + grace] in
            ($0.levelField, $0.heartbeat) = ("up", (key, period))
        }
    }

    /// It has a value at each call, when one is overdue, and at a steady pace in between, which gives its uptime.
    func updates(in context: SourceContext) -> Observable<Single<Reading>> {
        guard let heartbeats = context.services.heartbeats else {
            return .error(SourceError(inconclusive: "Only a running server knows when a job last called."))
        }
        let clock = context.services.clock
        let samples = context.ticks(every: min(interval, Self.longestBetweenSamples))
        return Observable.deferred { heartbeats.calls(of: key, now: clock.now()) }.flatMapLatest { call in
            let deadline = clock.after(interval + grace - .milliseconds(clock.now() - call.time) + .milliseconds(1))
            return Observable.merge(deadline, samples).startWith(()).map {
                Single.just(Reading(value: value(after: call, in: heartbeats, context.services)))
            }
        }
    }

    private func value(after call: Heartbeats.Call, in heartbeats: Heartbeats, _ services: SourceServices) -> JSON {
        let (allowed, age) = (interval + grace, Duration.milliseconds(services.clock.now() - call.time))
        let (isUp, detail): (Bool?, String?)
        if age <= allowed {
            (isUp, detail) =
                call.isAwaited == true ? (nil, "Waiting for its first call.") : (call.fault == nil, call.fault)
        } else if call.fault == nil, !heartbeats.isKnownToBeOverdue(key, after: call),
            services.disruptions.mayHaveMissedCall(within: age, thatRecursIn: allowed)
        {
            (isUp, detail) = (nil, "This server may have missed its call.")
        } else {
            heartbeats.noteOverdue(key, after: call)
            (isUp, detail) = (false, "No call has come within \(allowed.written).")
        }
        return [
            "up": isUp.map(JSON.bool) ?? nil, "detail": JSON(detail),
            "lastCall": JSON(call.isAwaited == true ? nil : call.time),
        ]
    }
}
