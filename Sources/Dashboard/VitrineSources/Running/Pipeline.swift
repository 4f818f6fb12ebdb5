import VitrineClient
import VitrineRx
import VitrineSupport

/// How one fetch, or one update of a stream, came out.
struct Outcome {
    let result: Result<Reading, any Error>
    let duration: Duration

    var isHindered: Bool {
        if case .failure(is Hindrance) = result { true } else { false }
    }
}

/// Takes what a source yields through the steps that all types share: whose fault a failure is, the sample and `jq`.
struct Pipeline {
    let definition: SourceDefinition
    let context: SourceContext
    let member: LiveSource.MemberLookup
    let correction = TimeCorrection()

    /// Each subscription is one attempt: a fetch, or a stream for as long as it lasts. Only a stream itself can fail.
    func attempts() -> Observable<Outcome> {
        switch definition.supply {
        case .polled(let source, _):
            return outcome(of: source.fetch(in: context)).asObservable()
        case .streaming(let source):
            return outcomes(of: source.updates(in: context))
        case .composite(let source):
            return .deferred {
                let held = zip(definition.members, source.memberNames).compactMap { member($0, $1.value) }
                return outcomes(of: source.updates(from: held.map(\.value), in: context))
                    .do(onDispose: { withExtendedLifetime(held) {} })
            }
        }
    }

    private func outcomes(of updates: Observable<Single<Reading>>) -> Observable<Outcome> {
        updates.catch { isCoveredBySample($0) ? .just(.error($0)) : .error($0) }.map(outcome).runningLatestInTurn()
    }

    /// The built-in sample in the shape that the source's values have.
    var sample: Single<Reading>? {
        definition.sample.map { sample in
            Single.deferred { reshape(Reading(value: try sample.decode(), isSample: true)) }
        }
    }

    private func outcome(of work: Single<Reading>) -> Single<Outcome> {
        .deferred {
            let start = context.scheduler.now
            context.progress.fetchesUnderWay += 1
            let reading = unspoiled(work, isTimed: definition.traits.measuresTime)
            return reading.flatMap { unspoiled(reshape(dated($0))) }
                .catch { error in (isCoveredBySample(error) ? sample : nil) ?? .error(error) }
                .map { Outcome(result: .success($0), duration: context.scheduler.now - start) }
                .catch { error in
                    let cause = Hindrance(behind: error) ?? error
                    return .just(Outcome(result: .failure(cause), duration: context.scheduler.now - start))
                }
                .do(onDispose: { context.progress.fetchesUnderWay -= 1 })
        }
    }

    /// Does a step again if a pause of this server may have made it fail, or has falsified the time that it measures.
    private func unspoiled(_ step: Single<Reading>, isTimed: Bool = false) -> Single<Reading> {
        struct Spoiled: Error {}
        let progress = context.progress
        return step.do(onSubscribe: { progress.isSpoiled = context.services.disruptions.startTiming() })
            .catch { .error(progress.isSpoiled() ? Spoiled() : $0) }
            .do(onSuccess: { _ in if isTimed, progress.isSpoiled() { throw Spoiled() } })
            .retry { (errors: Observable<any Error>) in errors.map { if !($0 is Spoiled) { throw $0 } } }
    }

    /// A time in the future, from a clock that is wrong, would keep old data looking new. So would moving it to the
    /// present anew at each reading.
    private func dated(_ reading: Reading) -> Reading {
        let now = context.now()
        var reading = reading
        let time = reading.time ?? now
        if time > now, correction.last?.given != time { correction.last = (time, now) }
        reading.time = correction.last.flatMap { $0.given == reading.time ? min($0.used, now) : nil } ?? time
        return reading
    }

    /// A filter may make anything of a column, so its notation is left behind.
    private func reshape(_ reading: Reading) -> Single<Reading> {
        guard let filter = definition.filter, let value = reading.value else { return .just(reading) }
        return filter.apply(to: value, in: context).map {
            var reshaped = reading
            (reshaped.value, reshaped.notations) = ($0, [:])
            return reshaped
        }
    }

    private func isCoveredBySample(_ error: any Error) -> Bool {
        guard case ClientError.offline = error else { return false }
        return definition.sample != nil
    }
}

/// The last time from the future that a source gave, and the one that was used in its place.
final class TimeCorrection {
    var last: (given: Timestamp, used: Timestamp)?
}
