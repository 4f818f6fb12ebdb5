import Testing
import VitrineClient
import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineNetworkTestSupport
import VitrineSources

struct CheckSourceTests {
    let real: RealSources

    init() throws {
        real = try RealSources()
        real.router.fallback { request -> Response in
            switch request.path {
            case ["moved"]: Response(status: 302, headers: ["Location": "/"])
            case ["broken"]: .error(500, "Broken.")
            case ["endless"]: .eventStream { $0.write(Array(": hello\n".utf8)) }
            default: .text("All is wéll")
            }
        }
    }

    @Test(
        arguments: [
            ("url: 'http://HOST/', contains: wéll", 200, nil), ("url: 'http://HOST/moved'", 200, nil),
            ("url: 'http://HOST/moved', status: 302", 302, nil), ("url: 'http://HOST/endless'", 200, nil),
            ("tcp: 'HOST'", nil, nil),
            ("url: 'http://HOST/', contains: ill", 200, "The reply lacks the expected text."),
            ("url: 'http://HOST/broken'", 500, "It answered with status 500 (a fault on its side)."),
            ("url: 'http://HOST/', status: [201, 204]", 200, "It answered with status 200, not 201 or 204."),
        ] as [(String, Int?, String?)])
    func anAnswerIsJudgedByWhatWasExpected(keys: String, status: Int?, detail: String?) throws {
        let value = try real.fetch("type: check, \(keys)")
        #expect([value["up"], value["status"], value["detail"]] == [.bool(detail == nil), JSON(status), JSON(detail)])
        #expect(value["latency"]?.double != nil)
    }

    @Test(arguments: [
        ("text/html; charset=Windows-1251", "", true), ("text/html", "<META charset='windows-1251'/>", true),
        ("text/html", #"<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">"#, true),
        ("text/xml", #"<?xml version="1.0" encoding="windows-1251"?>"#, true),
        ("text/html; charset=windows-1251", "<meta charset=koi8-r>", true),
        ("text/html", "<!-- <a><meta charset=koi8-r> --><script charset=koi8-r></script><meta charset=cp1251>", true),
        ("text/html", "<p>charset=windows-1251", false), ("text/html; charset=nonsense", "<meta charset=", false),
    ])
    func textIsLookedForInTheEncodingThatThePageDeclares(type: String, markup: String, isUp: Bool) throws {
        let body = Array(markup.utf8) + [0xCF, 0xF0, 0xE8, 0xE2, 0xE5, 0xF2]
        real.router.get("/page") { _ in Response(headers: ["Content-Type": type], body: body) }
        #expect(try real.fetch("type: check, url: 'http://HOST/page', contains: Привет")["up"] == .bool(isUp))
    }

    @Test(
        arguments: [
            ("json: {status: ok, ready: true, version: '1.10', queue.depth: 7.0, nodes.0: a}", nil),
            ("json: {queue.depth: ['> 0', '< 100'], load: '< 1', status: '!= down'}, absent: [error, fatal]", nil),
            ("json: {queue.depth: 5}", "queue.depth is 7, and should be 5."),
            ("json: {version: 1.1}", #"version is "1.10", and should be 1.1."#),
            ("json: {status: '< 5'}", #"status is "ok", and should be < 5."#),
            ("json: {queue: '!= 0'}", "queue is an object, and should be != 0."),
            ("json: {errors: '!= many'}", "The reply has no field errors."),
            ("absent: [error, depth]", #"The reply holds "depth"."#),
        ] as [(String, String?)])
    func aBodyIsJudgedByItsFieldsAndByWhatItMustLack(keys: String, detail: String?) throws {
        let body: JSON = [
            "status": "ok", "ready": true, "version": "1.10", "queue": ["depth": 7], "load": "0.5", "nodes": ["a"],
        ]
        real.router.get("/health") { _ in Response.json(body) }
        let value = try real.fetch("type: check, url: 'http://HOST/health', \(keys)")
        #expect([value["up"], value["detail"]] == [.bool(detail == nil), JSON(detail)])
    }

    @Test func aTargetThatNeverAnswersIsDownAndNotAnError() throws {
        let listener = try TCPListener(loop: real.loop, address: .anyLoopbackPort)
        listener.onConnection = { _, _ in }
        let value = try real.fetch("type: check, url: 'http://\(listener.address)/', timeout: 50ms")
        #expect([value["up"], value["latency"]] == [false, .some(.null)])
        #expect(value["detail"]?.string?.contains("within 50 ms") == true)
    }

    @Test func theDetailHidesAHostThatCameFromTheEnvironment() throws {
        let world = VirtualSources()
        world.reply = { _ in .error(ClientError.unreachable(host: "hidden.localhost:1", reason: "refused")) }
        let source = try world.source("type: check, tcp: '${H}:1'", environment: ["H": "hidden.localhost"])
        _ = source.keepFresh()
        #expect(source.reading.value?["detail"] == "Could not reach ***:1: refused.")
    }

    @Test func aTargetThatWasNotTriedIsUnknown() throws {
        let world = VirtualSources()
        world.reply = { _ in .error(ClientError.offline(host: "elsewhere")) }
        let source = try world.source("type: check, tcp: 'localhost:1'")
        _ = source.keepFresh()
        #expect(source.reading == Reading(error: "The server runs offline, so elsewhere was not contacted."))
    }

    @Test(arguments: ["url: 'https://127.0.0.1:PORT/'", "tcp: '127.0.0.1:PORT', tls: true"])
    func aCertificateTellsItsWholeDaysLeft(target: String) throws {
        let tls = try TLSServer(on: real.loop)
        let keys = "type: check, \(target.replacing("PORT", with: tls.port))"
        #expect(try real.fetch("\(keys), ca: '\(tls.folder)/certificate.pem'")["certificateDays"] == 29)
        #expect(try real.fetch(keys)["detail"]?.string?.contains("self-signed") == true)
        for (warning, detail) in [("29d", nil), ("31d", "The certificate expires in 29 days.")] {
            let value = try real.fetch("\(keys), ca: '\(tls.folder)/certificate.pem', certificate-warning: \(warning)")
            #expect([value["up"], value["detail"]] == [true, JSON(detail)])
        }
        withExtendedLifetime(tls) {}
    }
}
