import Testing
import VitrineJSON
import VitrineSources

struct RepositorySearchTests {
    private let github = ScriptedGitHub()

    @Test func thoseWhoAskTogetherShareARequestThatOutlivesTheFirst() {
        let (first, second) = (github.page(of: "Swift"), github.page(of: "sWiFt"))
        first.subscription?.dispose()
        github.answer()
        #expect(second.value?.repositories.map(\.name) == ["owner/1"])
        #expect(github.requests.count == 1)
    }

    @Test func aCancelledRequestIsMadeAfreshForTheNextViewer() {
        github.page(of: "Swift").subscription?.dispose()
        let next = github.page(of: "Swift")
        github.answer()
        #expect(next.value != nil)
    }

    @Test func aPageIsKeptForFiveMinutes() {
        github.page(of: "Swift")
        github.answer()
        github.time.advanceTo(299)
        #expect(github.page(of: "Swift").value != nil)
        github.time.advanceTo(300)
        #expect(github.page(of: "Swift").value == nil)
    }

    @Test func theCacheForgetsItsOldestPageWhenFull() {
        for number in 0...200 {
            github.page(of: "Language \(number)")
            github.answer()
        }
        #expect(github.page(of: "Language 1").value != nil)
        #expect(github.page(of: "Language 0").value == nil)
    }

    @Test func reloadsAskAgainFourTimesAMinute() {
        for second in 0...60 {
            github.time.advanceTo(second)
            let reload = github.page(of: "Swift", .reloaded)
            github.answer()
            #expect(reload.value != nil)
        }
        #expect(github.requests.count == 5)
        github.time.advanceTo(61)
        github.page(of: "Swift", .reloaded)
        #expect(github.requests.count == 6)
    }

    @Test func aFailedReloadCostsNoTurnAndLeavesOthersTheirPage() {
        github.page(of: "Swift")
        github.answer()
        for _ in 1...4 {
            github.page(of: "Swift", .reloaded)
            github.answer(status: 500)
        }
        #expect(github.page(of: "Swift").value != nil)
        github.page(of: "Swift", .reloaded)
        #expect(github.unanswered == 1)
    }

    @Test func aCrowdCannotHammerAFailingGitHub() {
        for _ in 1...200 {
            let attempt = github.page(of: "Swift")
            github.answer(status: 500)
            #expect(attempt.error != nil)
        }
        #expect(github.requests.count == 5)
        github.time.advanceTo(10)
        github.page(of: "Swift")
        #expect(github.unanswered == 1)
    }

    @Test func anUnknownLanguageIsAskedAboutOnce() {
        github.page(of: "Swiftt")
        github.answer([:], status: 422)
        #expect(github.page(of: "Swiftt").error?.hasPrefix("Unknown language") == true)
        #expect(github.requests.count == 1)
    }

    @Test func anAliasIsToldFromALanguageThatGitHubIgnored() {
        let (alias, ignored) = (github.page(of: "bash"), github.page(of: "bashh"))
        github.answer(.search("Shell", "Shell"))
        github.answer(.search("Shell", "Python"))
        #expect(alias.value?.repositories.count == 2)
        #expect(ignored.error?.hasPrefix("Unknown language") == true)
    }

    @Test(arguments: [
        (["items": [], "incomplete_results": true] as JSON, "ran out of time"),
        (["message": "Hello"] as JSON, "no list of repositories"),
        (["items": [["id": "one"]]] as JSON, "no id or no name"),
    ])
    func anOddReplyIsNotTakenForAnUnknownLanguage(reply: JSON, cause: String) {
        let page = github.page(of: "Swift")
        github.answer(reply)
        #expect(page.error?.contains(cause) == true)
    }

    @Test func aLinkThatIsNotToTheWebIsDropped() {
        let found = github.repository("a/b")
        github.answer(["id": 1, "full_name": "a/b", "html_url": "javascript:alert(1)"])
        #expect(found.value?.name == "a/b")
        #expect(found.value?.url == nil)
    }

    @Test func aListedRepositoryNeedsNoRequest() {
        github.page(of: "Swift")
        github.answer()
        #expect(github.repository("OWNER/1").value?.id == 1)
    }

    @Test(arguments: ["../user", "a/..", "a/b?c", "a/b/c", "a/", "a/b user:c"])
    func aNameThatCouldBendAPathIsNeverSent(name: String) {
        #expect(github.repository(name).error?.contains("was not found") == true)
        #expect(github.requests.isEmpty)
    }

    @Test(arguments: [(" jupyter \t notebook ", "Jupyter Notebook"), ("CPP", "C++"), ("Ren'Py", "Ren'Py")])
    func aTypedLanguageGetsItsUsualSpelling(typed: String, name: String) {
        #expect(Language(typed).name == name)
    }

    @Test(arguments: ["a:b", "a\"b", "a\"\u{301}b", "a\\", "a,b", "a\u{0}", "..", ""])
    func aLanguageThatCouldBendASearchIsNeverSent(typed: String) {
        #expect(github.page(of: typed).error?.hasPrefix("Unknown language") == true)
        #expect(github.requests.isEmpty)
    }
}
