import FoundationEssentials
import Testing

struct SeedTests {
    private let folder = URL(filePath: #filePath).deletingLastPathComponent().path + "/Seeds"

    @Test func everyFolderOfSeedsHasItsTarget() throws {
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder).sorted() == targets.keys.sorted())
    }

    /// A seed that is refused would lead the fuzzer no further than the refusal.
    @Test(arguments: targets.keys.sorted()) func everySeedIsTakenAndKeepsThePromises(parser: String) throws {
        let target = try #require(targets[parser])
        for name in try FileManager.default.contentsOfDirectory(atPath: "\(folder)/\(parser)") {
            let seed = try Data(contentsOf: URL(filePath: "\(folder)/\(parser)/\(name)"))
            #expect(try target(Array(seed)), "\(name) is refused")
        }
    }
}
