import Testing
import VitrineLoop
import VitrineRx
import VitrineSupport

@testable import VitrineAccess

struct PasswordTests {
    /// Takes 10 ms over each job.
    private final class Workers: Offloading {
        let scheduler: any SchedulerType
        private(set) var mostAtOnce = 0
        private var running = 0

        init(scheduler: any SchedulerType) { self.scheduler = scheduler }

        func offload<T: Sendable>(work: @escaping @Sendable () -> T, then: @escaping (T) -> Void) {
            running += 1
            mostAtOnce = max(mostAtOnce, running)
            _ = scheduler.schedule(after: .milliseconds(10)) { [self] in
                running -= 1
                then(work())
            }
        }
    }

    private let fixture: Fixture
    private let workers: Workers
    private let passwords: PasswordCheck
    private let wrong = "The name or the password is wrong."

    init() throws {
        fixture = try Fixture()
        workers = Workers(scheduler: fixture.scheduler)
        passwords = PasswordCheck(gate: fixture.gate, workers: workers, log: Log { _ in })
    }

    /// Makes the attempts all at once, and gives the answers that come in time.
    private func attempt(
        _ password: String, as name: String = "ada", from addresses: [String],
        within patience: Duration = .milliseconds(500)
    ) -> [String] {
        var answers: [String] = []
        for address in addresses {
            _ = passwords.check(name: name, password: password, from: address)
                .subscribe(onSuccess: { _ in answers.append("in") }, onFailure: { answers.append("\($0)") })
        }
        fixture.wait(patience)
        return answers
    }

    @Test func aBurstFromOneAddressGetsFiveGuesses() {
        let answers = attempt("guess", from: Array(repeating: "192.0.2.1", count: 50))
        #expect(answers.count { $0 == wrong } == 5)
        #expect(answers.count { $0 == "Too many attempts. Try again in 1 s." } == 45)
        #expect(attempt(Fixture.password, from: ["192.0.2.2"], within: .seconds(1)) == ["in"])
    }

    @Test func anAddressNeverWaitsLongerThanThirtySeconds() {
        for _ in 1...70 {
            fixture.wait(.seconds(30))
            #expect(attempt("guess", from: ["192.0.2.1"]) == [wrong])
        }
        #expect(attempt(Fixture.password, from: ["192.0.2.1"]) == ["Too many attempts. Try again in 30 s."])
        fixture.wait(.seconds(30))
        #expect(attempt(Fixture.password, from: ["192.0.2.1"]) == ["in"])
    }

    @Test func aNameUnderAttackIsDelayedButNotLockedOut() {
        _ = attempt("guess", from: (1...20).map { "192.0.2.\($0)" })
        #expect(attempt(Fixture.password, from: ["198.51.100.1"], within: .seconds(3)) == [])
        #expect(attempt(Fixture.password, from: ["198.51.100.2"], within: .seconds(5)) == ["in"])
    }

    @Test func oneIPv6NetworkCountsAsOneAddress() {
        #expect(attempt("guess", from: (1...6).map { "2001:db8::\($0)" }).count { $0 == wrong } == 5)
    }

    @Test func signingInNeitherCountsNorWipesTheSlate() {
        _ = attempt("guess", as: "eve", from: Array(repeating: "192.0.2.1", count: 4))
        for _ in 1...10 { #expect(attempt(Fixture.password, from: ["192.0.2.1"]) == ["in"]) }
        #expect(attempt("guess", as: "eve", from: ["192.0.2.1", "192.0.2.1"]).count { $0 == wrong } == 1)
    }

    @Test func anUnknownNameIsHashedTooAndNeverMatches() {
        #expect(attempt(Fixture.password, as: "eve", from: ["192.0.2.1"]) == [wrong])
        #expect(workers.mostAtOnce == 1)
    }

    @Test func aFloodTakesOneThreadAndABoundedQueue() {
        let answers = attempt("guess", from: (1...200).map { "192.0.2.\($0)" }, within: .seconds(10))
        #expect(workers.mostAtOnce == 1)
        #expect(answers.count == 200 && answers.contains("Too many people are signing in. Try again shortly."))
    }
}
