import FoundationEssentials
import VitrineLoop
import VitrineRx

/// OpenSSL's own server, with a certificate made for the test.
package final class TLSServer {
    package let folder = FileManager.default.temporaryDirectory.path + "/vitrine-" + randomToken()
    package private(set) var port = ""

    package init(on loop: EventLoop) throws {
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
        let script = """
            openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -subj /CN=test \
                -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem &&
            exec openssl s_server -www -accept 127.0.0.1:0 -key key.pem -cert certificate.pem > log
            """
        _ = loop.execute(Command(arguments: ["sh", "-c", script], directory: folder, timeout: .seconds(600)))
            .subscribe()
        try loop.wait {
            let log = (try? String(contentsOfFile: folder + "/log", encoding: .utf8)) ?? ""
            let announcement = log.split(separator: "\n").first { $0.hasPrefix("ACCEPT") }
            port = String(announcement?.split(separator: ":").last ?? "")
            return !port.isEmpty
        }
    }

    deinit {
        try? FileManager.default.removeItem(atPath: folder)
    }
}
