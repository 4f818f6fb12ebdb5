import Testing
import VitrineConfig

struct SecretTests {
    @Test(arguments: [
        ("${A}", "${B}"), ("${B:-x}", "x"), ("${EMPTY:-x}", "x"), ("a${EMPTY}", "a"), ("${B:-${C:-{z}}}", "{z}"),
        ("${A:-${B}}", "${B}"), ("$${A}", "${A}"), ("$argon2id$v=19$", "$argon2id$v=19$"),
    ])
    func substitutesVariables(written: String, value: String) throws {
        #expect(try read(written, as: .text, environment: ["A": "${B}", "EMPTY": ""]) == value)
    }

    @Test func namesEachUnsetVariable() {
        #expect(
            problems { try read("${A}${B}", as: .text) }
                == ["A", "B"].map {
                    "1:6: key: the environment variable \($0) is not set; set it, or write ${\($0):-default}"
                })
    }

    @Test(arguments: ["${", "${}", "${A", "${A-b}", "${A:-b"]) func refusesAMalformedVariable(written: String) {
        #expect(
            problems { try read(written, as: .text) } == [
                "1:6: key: expected ${NAME} or ${NAME:-default}; write $$ for a dollar"
            ])
    }

    @Test func leavesKeysAndStructureAlone() throws {
        let entries = try read(#"{"${A}": "${A}"}"#, as: .map(of: .text), environment: ["A": "x, y: z"])
        #expect(entries.map { [$0.name, $0.value] } == [["${A}", "x, y: z"]])
    }

    @Test func showsAWrongValueAsWritten() {
        #expect(
            problems { try read("${A}", as: .bool, environment: ["A": "hunter2"]) } == [
                #"1:6: key: "${A}" is not valid: expected true or false"#
            ])
    }

    @Test(arguments: ["hunter2", "*hunter2", "!hunter2", "[hunter2]", "'hunter2", "hunter2: x", "@hunter2"])
    func neverShowsASecretKeysValue(written: String) {
        let messages = problems { try read(written, as: ConfigValue.secret.validated("too short") { $0.count > 9 }) }
        #expect(!messages.isEmpty && !messages.joined().contains("hunter2"))
    }

    @Test func learnsSecretsWhileDecoding() throws {
        let yaml = #"sources: {a: {type: http, url: "http://me:sesame@h/${HOOK}?api_key=k3y&q=up", token: literal}}"#
        let redactor = try ConfigFile(name: "", directory: "/", text: yaml).decode(
            environment: ["HOOK": "T0/B1"], Wall.init
        ).redactor
        #expect(redactor.redact("me:sesame@h/T0/B1?api_key=k3y&q=up literal") == "me:***@h/***?api_key=***&q=up ***")
    }

    @Test(arguments: [#"p@ss "w+ö""#, "p%40ss%20%22w%2B%C3%B6%22", "p@ss+%22w%2b%c3%b6%22", #"p@ss \"w+ö\""#])
    func redactsEachSpelling(spelling: String) {
        #expect(Redactor(secrets: [#"p@ss "w+ö""#]).redact("at x\(spelling)y.") == "at x***y.")
    }

    @Test func redactsAShortSecretOnlyWhereItStandsAlone() {
        #expect(Redactor(secrets: ["ab", ""]).redact("unable: ab") == "unable: ***")
    }
}
