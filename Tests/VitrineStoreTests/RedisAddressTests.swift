import Testing

@testable import VitrineStore

struct RedisAddressTests {
    @Test(arguments: [
        ("redis://cache", "cache:6379", 0, []), ("redis://:p%40ss@10.0.0.1:7000/2", "10.0.0.1:7000", 2, ["p@ss"]),
        ("redis://wall:secret@[::1]/", "[::1]:6379", 0, ["wall", "secret"]),
        ("redis://secret@LOCALHOST", "localhost:6379", 0, ["secret"]),
    ])
    func aURLGivesItsPartsAndShowsNoPassword(url: String, shown: String, database: Int, credentials: [String]) throws {
        let address = try #require(RedisAddress(url))
        #expect((address.description, address.database, address.credentials) == (shown, database, credentials))
    }

    @Test(arguments: ["rediss://a", "redis://", "redis://a:0", "redis://a/-1", "redis://a/b", "redis://a?db=1", "a"])
    func anythingElseIsRefused(url: String) { #expect(RedisAddress(url) == nil) }

    @Test func loopbackIsJudgedWithoutALookUp() {
        let hosts = ["localhost", "127.0.0.2", "[::1]", "10.0.0.1", "127.0.0.1.example.com"]
        #expect(hosts.map { RedisAddress("redis://\($0)")?.isLoopback } == [true, true, true, false, false])
    }
}
