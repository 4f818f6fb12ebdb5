import Testing
import VitrineHTTP
import VitrineJSON
import VitrineSources

struct GitHubLimitTests {
    private let github = ScriptedGitHub()

    private func limit(remaining: Int, of limit: Int = 10, resetIn seconds: Int) -> Headers {
        [
            "x-ratelimit-limit": "\(limit)", "x-ratelimit-remaining": "\(remaining)",
            "x-ratelimit-reset": "\(ScriptedGitHub.epoch + seconds)",
        ]
    }

    @Test func requestsGoOneAtATime() {
        for language in ["Swift", "Go", "C"] { github.page(of: language) }
        #expect(github.requests.count == 1)
        github.answer()
        #expect(github.requests.count == 2)
    }

    @Test func aRequestThatNobodyWaitsForLeavesTheLine() {
        let (running, queued) = (github.page(of: "Swift"), github.page(of: "C"))
        github.page(of: "Go")
        queued.subscription?.dispose()
        running.subscription?.dispose()
        #expect(github.requests.map { $0.url.contains("Go") } == [false, true])
        #expect(github.unanswered == 1)
    }

    @Test func aHangingRequestHoldsOthersUpForTwoSecondsAndStillCounts() {
        let slow = github.page(of: "Swift")
        github.page(of: "Go")
        github.time.advanceTo(1)
        #expect(github.unanswered == 1)
        github.time.advanceTo(2)
        #expect(github.unanswered == 2)
        github.answer()
        #expect(slow.value != nil)
    }

    @Test func theLastAllowedReplyClosesItsOwnBucketUntilTheReset() {
        let last = github.page(of: "Swift")
        let queued = (1...500).map { github.page(of: "Language \($0)") }
        github.answer(headers: limit(remaining: 0, resetIn: 40))
        #expect(last.value != nil)
        #expect(queued.last?.error == "GitHub's rate limit is used up. Try again in 40 s, at 22:14:00 UTC.")

        github.repository("a/b")
        github.answer(["id": 1, "full_name": "a/b"])
        #expect(github.requests.count == 2)
        github.time.advanceTo(40)
        github.page(of: "Go")
        #expect(github.requests.count == 3)
    }

    @Test func aWrongClockDoesNotChangeTheWait() {
        var headers = limit(remaining: 0, resetIn: 7230)
        headers["Date"] = "Wed, 15 Nov 2023 00:13:20 GMT"
        let refused = github.page(of: "Swift")
        github.answer([:], status: 403, headers: headers)
        #expect(refused.error?.contains("in 30 s") == true)
    }

    @Test func aSecondaryLimitWithoutATimeBacksOffAndClosesBothBuckets() {
        for (start, wait) in [(0, "60 s"), (60, "2 min"), (180, "4 min")] {
            github.time.advanceTo(start)
            github.page(of: "Swift")
            github.answer(["message": "You have triggered an abuse detection mechanism."], status: 403)
            #expect(github.repository("a/b").error?.contains("in \(wait)") == true)
        }
        #expect(github.requests.count == 3)
    }

    @Test(arguments: [("7", "7 s"), ("0", "1 s"), ("4000000000", "60 min"), ("-1", "60 s"), ("1e999", "60 s")])
    func retryAfterIsHonouredWithinReason(header: String, wait: String) {
        let refused = github.page(of: "Swift")
        github.answer([:], status: 429, headers: ["retry-after": header])
        #expect(refused.error?.contains("in \(wait),") == true)
    }

    @Test(arguments: [(401, "Renew GITHUB_TOKEN"), (403, "status 403 (Not allowed)"), (502, "status 502")])
    func anotherRefusalNamesItsCauseAndClosesNothing(status: Int, cause: String) {
        let refused = github.page(of: "Swift")
        github.answer(["message": "Not allowed"], status: status)
        github.page(of: "Swift")
        #expect(refused.error?.contains(cause) == true)
        #expect(github.requests.count == 2)
    }

    @Test func detailsTurnToSearchOnceHalfTheHourlyLimitIsSpent() {
        github.repository("a/b")
        github.answer(["id": 1, "full_name": "a/b"], headers: limit(remaining: 29, of: 60, resetIn: 3000))
        github.repository("a/c")
        #expect(github.requests.map { $0.url.contains("/search/") } == [false, true])
    }

    @Test func anUnchangedReplyIsReadFromItsTag() {
        github.repository("a/b")
        github.answer(["id": 1, "full_name": "a/b", "forks_count": 7], headers: ["ETag": "W/\"one\""])
        let again = github.repository("a/b", .reloaded)
        github.answer(nil, status: 304)
        #expect(github.requests.last?.headers["If-None-Match"] == "W/\"one\"")
        #expect(again.value?.forks == 7)
    }

    @Test func aLinkToAnotherHostOnlySaysThatThereIsMore() throws {
        let github = ScriptedGitHub(environment: ["GITHUB_TOKEN": "t\n", "GITHUB_API_URL": "https://git.test/api/v3/"])
        let first = github.page(of: "C#")
        github.answer(.search("C#"), headers: ["Link": "<https://elsewhere.test/?per_page=30&page=2>; rel=\"next\""])
        github.page(try #require(first.value?.next), of: "C#")
        #expect(github.requests.last?.authorization == .bearer("t"))
        #expect(
            github.requests.last?.url == "https://git.test/api/v3/search/repositories"
                + "?q=language%3AC%23%20is%3Apublic&sort=stars&order=desc&per_page=30&page=2")
    }
}
