import VitrineClient
import VitrineRx
import VitrineSupport

/// How one fetch, or one update of a stream, came out.
struct Outcome {
    let result: Result<Reading, any Error>
    let duration: Duration
}

/// Takes what a source yields through the steps that all types share: the deadline, the sample and `jq`.
struct Pipeline {
    /// Lets a source that watches its own deadline go first, since it can say more about the cause.
    private static let grace = Duration.milliseconds(100)

    let definition: SourceDefinition
    let context: SourceContext

    /// Each subscription is one attempt: a fetch, or a stream for as long as it lasts. Only a stream itself can fail.
    func attempts() -> Observable<Outcome> {
        switch definition.supply {
        case .polled(let source, _):
            return outcome(of: source.fetch(in: context).map { Reading($0) }).asObservable()
        case .streaming(let source):
            return source.updates(in: context)
                .catch { isCoveredBySample($0) ? .just(.error($0)) : .error($0) }
                .map(outcome)
                .runningLatestInTurn()
        }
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
            return withinTimeout(work)
                .flatMap { reshape(dated($0)) }
                .catch { error in (isCoveredBySample(error) ? sample : nil) ?? .error(error) }
                .map { Outcome(result: .success($0), duration: context.scheduler.now - start) }
                .catch { .just(Outcome(result: .failure($0), duration: context.scheduler.now - start)) }
        }
    }

    private func withinTimeout(_ work: Single<Reading>) -> Single<Reading> {
        work.failing(after: context.timeout + Self.grace, on: context.scheduler) {
            SourceError("The source gave no value within \(context.timeout.inWords).")
        }
    }

    /// A time in the future, from a clock that is wrong, would keep old data looking new.
    private func dated(_ reading: Reading) -> Reading {
        let now = context.services.clock.now()
        var reading = reading
        reading.time = min(reading.time ?? now, now)
        return reading
    }

    /// A filter may make anything of a column, so its notation is left behind.
    private func reshape(_ reading: Reading) -> Single<Reading> {
        guard let filter = definition.filter, let value = reading.value else { return .just(reading) }
        return filter.apply(to: value, in: context).map {
            Reading(value: $0, time: reading.time, isSample: reading.isSample)
        }
    }

    private func isCoveredBySample(_ error: any Error) -> Bool {
        guard case ClientError.offline = error else { return false }
        return definition.sample != nil
    }
}
