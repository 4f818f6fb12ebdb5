import Testing
import VitrineJSON

struct CommandSourceTests {
    let real: RealSources

    init() throws { real = try RealSources(environment: ["VITRINE_TOKEN": "secret", "PATH": "/usr/bin:/bin"]) }

    @Test func argumentsReachTheProgramUntouched() throws {
        #expect(try real.fetch("type: command, command: [echo, '$HOME; *', '`id`']") == "$HOME; * `id`")
    }

    @Test func theProgramSeesOnlyTheVariablesMeantForIt() throws {
        let text = try real.fetch("type: command, command: env, env: {MODE: fast}, format: text").string
        #expect(text?.split(separator: "\n").sorted() == ["MODE=fast", "PATH=/usr/bin:/bin"])
    }

    @Test func aProgramIsFoundAndRunAsAShellWould() throws {
        try real.shell("mkdir a b && echo 'echo wrong' > a/show && echo 'echo \"$1\"' > b/show && chmod +x b/show")
        #expect(try real.fetch("type: command, command: [show, right], env: {PATH: '/absent:a:b'}") == "right")
        #expect(try real.failure("type: command, command: show, env: {PATH: 'a:c'}").contains("permission denied"))
    }

    @Test func aProgramIgnoresNoSignalThatTheServerDoes() throws {
        let error = try real.failure("type: command, command: [sh, -c, 'kill -PIPE $$$$']")
        #expect(error == "The program was ended by signal 13.")
    }

    @Test func aScriptRunsInTheConfigurationsFolder() throws {
        try real.write(#"{"n": 1}"#, to: "data")
        try real.shell(#"printf '#!/bin/sh\ncat data\n' > show && chmod +x show"#)
        #expect(try real.fetch("type: command, command: ./show") == ["n": 1])
    }

    @Test(arguments: [
        (
            "[sh, -c, 'echo 1; echo bad key $KEY >&2; exit 3'], env: {KEY: hunter2}",
            "The program exited with status 3: bad key ***"
        ),
        ("[sleep, 600], timeout: 50ms", "The program did not finish within 50 ms and was stopped."),
        (
            "[./missing]",
            #"The program could not be started: no such file or directory. Check "command" and "directory"."#
        ),
    ])
    func aFailureNamesItsCause(command: String, error: String) throws {
        #expect(try real.failure("type: command, command: \(command)") == error)
    }
}
