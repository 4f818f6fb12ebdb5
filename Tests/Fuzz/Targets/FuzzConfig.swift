import VitrineConfig
import VitrineDashboard
import VitrineSupport
import VitrineWidgets

@testable import VitrineScreens

func fuzzConfig(_ bytes: [UInt8]) throws -> Bool {
    let (text, secret) = (TextEncoding.decode(bytes), randomToken())
    let file = ConfigFile(name: "fuzz.yaml", directory: "/", text: text)
    do throws(ConfigErrors) {
        _ = try ConfigurationLoader(file, environment: ["SECRET": secret], registry: .stock()).load([])
    } catch {
        try expect(!error.problems.isEmpty, "a refusal says why")
        try expect(!"\(error)".contains(secret), "no error shows what came from the environment")
        return false
    }
    // Only a running board fills its variables in.
    try Viewing(yaml: text, replies: .prometheusReplies)?.finish()
    return true
}
