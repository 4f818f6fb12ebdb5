import Testing
import VitrineLoop
import VitrineRx

@testable import VitrineAccess

struct RightsTests {
    @Test(arguments: [
        ("build", "build", true), ("build", "build-1", false), ("build-*", "build-", true),
        ("build-*", "rebuild-1", false), ("*-ci", "a-ci", true), ("*-ci", "a-ci-b", false), ("a*a", "a", false),
        ("a*b*c", "a-b-c", true), ("a*b*b", "ab", false), ("a.b", "a-b", false), ("**", "a", true),
    ])
    func aPatternMatchesWholeIDs(pattern: String, id: String, matches: Bool) {
        let scope = TokenScope(pushPatterns: [pattern], reads: false, administers: false)
        #expect(scope.allows(.push(id: id)) == matches)
    }

    @Test(arguments: [
        ("10.0.0.0/8", "10.255.0.1", true), ("10.0.0.0/9", "10.128.0.1", false), ("10.0.0.1", "10.0.0.2", false),
        ("0.0.0.0/0", "::1", false), ("fd00::/8", "fd12::1", true), ("127.0.0.1", "::ffff:127.0.0.1", true),
    ])
    func aRangeHoldsItsAddresses(range: String, address: String, holds: Bool) throws {
        #expect(try #require(AddressRange(range)).contains(try #require(IPAddress(address))) == holds)
    }

    @Test(arguments: [("0.0.0.0:80", 1), ("127.0.0.1:80", 0)])
    func openViewingBeyondLoopbackIsWarnedOfOnce(address: String, count: Int) throws {
        let fixture = try Fixture()
        var warnings: [String] = []
        _ = fixture.gate.warnings(listeningOn: try ListenAddress(address)).subscribe(onNext: { warnings.append($0) })
        #expect(warnings.isEmpty)
        for _ in 1...2 { try fixture.configure("{viewing: open}") }
        #expect(warnings.count == count)
    }
}
