import FoundationEssentials
import Testing
import VitrineClient
import VitrineLoop
import VitrineNetworkTestSupport
import VitrineRx

final class TLSTests {
    let fixture: ClientFixture
    let server: TLSServer
    var folder: String { server.folder }
    var port: String { server.port }

    init() throws {
        fixture = try ClientFixture()
        server = try TLSServer(on: fixture.loop)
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
        ("127.0.0.1", nil, "self-signed"), ("localhost", "certificate.pem", "another name"),
        ("127.0.0.1", "missing.pem", "file cannot be read"),
    ])
    func aCertificateThatCannotBeTrustedIsRefused(host: String, authority: String?, reason: String) throws {
        let request = ClientRequest(
            url: "https://\(host):\(port)/", certificateAuthorityFile: authority.map { "\(folder)/\($0)" })
        let error = try #require(throws: ClientError.self) { try self.fixture.send(request) }
        #expect(error.description.contains(reason))
    }
}
