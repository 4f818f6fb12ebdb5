import Testing
import VitrineJSON
import VitrineRx

@testable import VitrineAccess

struct AuditTests {
    private let fixture: Fixture
    private let author: Author

    init() throws {
        fixture = try Fixture()
        author = Author(.token(.admin), at: nil, in: fixture.gate.audit)
    }

    private func targets(of kind: Deed.Kind) -> [String] {
        fixture.gate.audit.entries(limit: .max) { $0["what"]?.string == kind.rawValue }.compactMap {
            $0["target"]?.string
        }
    }

    @Test func refusalsAreBoundedAndWashNothingElseOut() {
        author.note(Deed(.action, "restart"))
        for _ in 1...100 { author.note(Deed(.signInRefused, "flood")) }
        fixture.wait(.seconds(60))
        #expect(targets(of: .signInRefused).count == 60)
        for number in 1...600 {
            author.note(Deed(.signInRefused, "\(number)"))
            fixture.wait(.seconds(2))
        }
        #expect(targets(of: .signInRefused) == (101...600).reversed().map(String.init))
        #expect(targets(of: .action) == ["restart"])
    }

    @Test func theOrderOutlastsARestartAndAClockThatIsSetBack() {
        for target in ["a", "b", "c"] {
            fixture.clockJump.accept(fixture.clockJump.value - 1000)
            Author(.stranger, at: nil, in: AuditLog(store: fixture.store, clock: fixture.clock)).note(
                Deed(.share, target))
            fixture.wait(.zero)
        }
        #expect(targets(of: .share) == ["c", "b", "a"])
    }

    @Test func hangingUpKeepsNothingOutOfTheLog() {
        let work = Single.just(()).delaySubscription(.seconds(1), scheduler: fixture.scheduler)
        author.recording(work) { Deed(.silence, "errors") }.subscribe().dispose()
        fixture.wait(.seconds(1))
        #expect(targets(of: .silence) == ["errors"])
    }
}
