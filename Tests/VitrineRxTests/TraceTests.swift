import FoundationEssentials
import Glibc
import Testing

/// Runs the `vitrine-traces` program, which is built beside the tests.
struct TraceTests {
    @Test func randomChainsPrintWhatRxSwiftPrints() throws {
        let tests = URL(filePath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
        let expected = try String(contentsOf: tests.appending(path: "Traces/expected.txt"), encoding: .utf8)
            .split(separator: "\n")
        let printed = try traces("1 900 3")
        #expect(printed.count == 900 && expected.count == 900)
        for (line, expectedLine) in zip(printed, expected) { #expect(line == expectedLine) }
    }

    @Test(arguments: 2...4)
    func deepChainsLetGoOfEverySource(seed: Int) throws {
        let printed = try traces("\(seed) 400 8")
        #expect(printed.count == 400)
        let spans = printed.flatMap { $0.split(separator: ";").suffix(1) }.flatMap { $0.split { " /,".contains($0) } }
        #expect(!spans.isEmpty && spans.allSatisfy { !$0.hasSuffix("-\(Int.max)") })
    }

    private func traces(_ arguments: String) throws -> [Substring] {
        let output = try #require(
            popen("\"$(dirname \"$(readlink /proc/\(getpid())/exe)\")/vitrine-traces\" \(arguments)", "r"))
        let bytes = Array(AnyIterator { UInt8(exactly: fgetc(output)) })
        #expect(pclose(output) == 0)
        return String(decoding: bytes, as: UTF8.self).split(separator: "\n")
    }
}
