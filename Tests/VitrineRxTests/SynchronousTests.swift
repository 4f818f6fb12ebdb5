import Testing
import VitrineRx

struct SynchronousTests {
    private let many = 100_000

    @Test func simpleSourcesSendAtOnce() {
        #expect(marbles(Observable.just(1)) == "1 |")
        #expect(marbles(Observable.of(1, 2)) == "1 2 |")
        #expect(marbles(Observable.range(start: 3, count: 2)) == "3 4 |")
        #expect(marbles(Observable<Int>.from(optional: nil)) == "|")
        #expect(marbles(Observable<Int>.empty()) == "|")
        #expect(marbles(Observable<Int>.error(Failure())) == "#")
        #expect(marbles(Observable<Int>.deferred { throw Failure() }) == "#")
        #expect(marbles(Observable<Int>.never()) == "")
    }

    @Test func sequencesTakeTurns() {
        #expect(marbles(Observable.merge(.of(1, 2, 3), .of(4, 5, 6))) == "1 4 2 5 3 6 |")
        #expect(marbles(Observable.of(1, 2).flatMap { Observable.of($0 * 10, $0 * 10 + 1) }) == "10 11 20 21 |")
        #expect(marbles(Observable.combineLatest(Observable.of(1, 2), Observable.of(3, 4))) == "(1, 3) (2, 3) (2, 4) |")
    }

    @Test func sharedSequenceWaitsForTheWholeChain() {
        let shared = Observable.of(1, 2).share()
        #expect(marbles(Observable.merge(shared, shared)) == "1 1 2 2 |")
    }

    @Test func takeStopsAnEndlessSequence() {
        #expect(marbles(Observable.from(1...).map { $0 * 2 }.take(2)) == "2 4 |")
        #expect(marbles(Observable.concat((1...).lazy.map { Observable.of($0) }).take(2)) == "1 2 |")
    }

    @Test func widerCombinationsKeepTheirOrder() {
        let (a, b, c, d) = (Observable.just(1), Observable.just(2.5), Observable.just(true), Observable.just(4))
        #expect(marbles(Observable.combineLatest(a, b, c)) == "(1, 2.5, true) |")
        #expect(marbles(Observable.combineLatest(a, b, c, d)) == "(1, 2.5, true, 4) |")
        #expect(marbles(Observable.zip(a, b, c)) == "(1, 2.5, true) |")
        #expect(marbles(Observable.zip(a, b, c, d)) == "(1, 2.5, true, 4) |")
        #expect(marbles(Observable.zip([a, d])) == "[1, 4] |")
    }

    @Test func combiningNoSourcesCompletes() {
        let none: [Observable<Int>] = []
        #expect(marbles(Observable.combineLatest(none)) == "[] |")
        #expect(marbles(Observable.zip(none)) == "|")
        #expect(marbles(Observable.merge(none)) == "|")
        #expect(marbles(Observable.concat(none)) == "|")
    }

    @Test func nilIsAnElementLikeAnyOther() {
        let values = Observable<Int?>.of(nil, nil, 1)
        #expect(marbles(values.distinctUntilChanged()) == "nil Optional(1) |")
        #expect(marbles(values.take(1).asSingle()) == "nil |")
        #expect(marbles(Observable.just(1).withLatestFrom(Observable<Int?>.just(nil))) == "nil |")
    }

    @Test func manyRetriesKeepTheStackFlat() {
        #expect(marbles(failingOften().retry()) == "100000 |")
        #expect(marbles(failingOften().retry(when: { $0 })) == "100000 |")
    }

    @Test func concatenatingALongArrayKeepsTheStackFlat() {
        #expect(sum(.concat(Array(repeating: .just(1), count: many))) == "100000 |")
    }

    @Test(arguments: [true, false])
    func longChainRunsAndIsReleased(isLeftNested: Bool) {
        weak var innermost: Observable<Int>?
        do {
            var chain = Observable.just(0)
            innermost = chain
            for _ in 0..<many { chain = isLeftNested ? chain.concat(Observable.just(1)) : .concat(.just(1), chain) }
            #expect(sum(chain) == "100000 |")
        }
        #expect(innermost == nil)
    }

    @Test func releasingAChainLeavesItsSharedPartsWhole() {
        let part = Observable.just(1).concat(Observable.just(2))
        #expect(marbles(part.concat(part)) == "1 2 1 2 |")
        #expect(marbles(part) == "1 2 |")
    }

    @Test func recursiveConcatenationKeepsTheStackFlat() {
        func ones(_ count: Int) -> Observable<Int> {
            count == 0 ? .empty() : .concat(.just(1), .deferred { ones(count - 1) })
        }
        #expect(sum(ones(many)) == "100000 |")
    }

    @Test func longConcatMapBacklogKeepsTheStackFlat() {
        let gate = PublishSubject<Int>()
        let backlog = Observable.from(0...many).concatMap { $0 == 0 ? gate : Observable.just(1) }
        let log = Log(backlog.reduce(0, accumulator: +))
        gate.onCompleted()
        #expect(log.text == "100000 |")
    }

    private func sum(_ source: Observable<Int>) -> String { marbles(source.reduce(0, accumulator: +)) }

    private func failingOften() -> Observable<Int> {
        var attempts = 0
        return .deferred {
            attempts += 1
            return attempts < many ? .error(Failure()) : .just(attempts)
        }
    }
}
