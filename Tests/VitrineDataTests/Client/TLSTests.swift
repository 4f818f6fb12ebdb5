import FoundationEssentials
import NetworkTestSupport
import Testing
import VitrineData
import VitrineLoop
import VitrineRx

/// Against OpenSSL's own server, with a certificate made for the test.
final class TLSTests {
    let fixture: ClientFixture
    let folder = FileManager.default.temporaryDirectory.path + "/vitrine-" + randomToken()
    var port = ""

    init() throws {
        fixture = try ClientFixture()
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
        let script = """
            openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -subj /CN=test \
                -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem &&
            exec openssl s_server -www -accept 127.0.0.1:0 -key key.pem -cert certificate.pem > log
            """
        _ = fixture.loop.execute(Command(arguments: ["sh", "-c", script], directory: folder, timeout: .seconds(600)))
            .subscribe()
        try fixture.loop.wait {
            let log = (try? String(contentsOfFile: folder + "/log", encoding: .utf8)) ?? ""
            let announcement = log.split(separator: "\n").first { $0.hasPrefix("ACCEPT") }
            port = String(announcement?.split(separator: ":").last ?? "")
            return !port.isEmpty
        }
    }

    deinit {
        try? FileManager.default.removeItem(atPath: folder)
    }

    @Test(arguments: [false, true])
    func aTrustedCertificateShowsItsExpiryEveryTime(connectsOnly: Bool) throws {
        let request = ClientRequest(
            url: "https://127.0.0.1:\(port)/", certificateAuthorityFile: folder + "/certificate.pem",
            wantsCertificateExpiry: true, connectsOnly: connectsOnly)
        for _ in 0..<2 {
            let expiry = try #require(try fixture.send(request).certificateExpiry)
            #expect((Double(expiry - fixture.loop.clock.now()) / 86_400_000).rounded() == 30)
        }
    }

    @Test(arguments: [
        ("127.0.0.1", nil, "unknown issuer"), ("localhost", "certificate.pem", "another name"),
        ("127.0.0.1", "missing.pem", "file cannot be read"),
    ])
    func aCertificateThatCannotBeTrustedIsRefused(host: String, authority: String?, reason: String) throws {
        let request = ClientRequest(
            url: "https://\(host):\(port)/", certificateAuthorityFile: authority.map { "\(folder)/\($0)" })
        let error = try #require(throws: ClientError.self) { try self.fixture.send(request) }
        #expect(error.description.contains(reason))
    }
}
