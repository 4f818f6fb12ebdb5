import Testing
import VitrineHTTP
import VitrineNetworkTestSupport

final class EventStreamTests: EventStreamDelegate {
    let fixture: ServerFixture
    weak var stream: (any EventStream)?
    var calls: [String] = []
    let block = [UInt8](repeating: 120, count: 8192)

    init() throws {
        fixture = try ServerFixture()
        fixture.router.get("/events") { [unowned self] request in
            .eventStream { stream in
                self.stream = stream
                stream.delegate = self
                if let first = request.query["first"] { stream.write(Array(first.utf8)) }
                if request.query["poll"] != nil { stream.close() }
            }
        }
    }

    func streamBecameWritable() { calls.append("writable") }

    func streamClosed() { calls.append("closed") }

    @Test func theHeadGoesOutBeforeAnyEventAndForbidsBuffering() throws {
        let headers = try fixture.get("/events").reply().headers
        #expect(headers["Content-Type"] == "text/event-stream")
        #expect(headers["Cache-Control"] == "no-store")
        #expect(headers["X-Accel-Buffering"] == "no")
        #expect(headers["Content-Length"] == nil)
        #expect(headers["Transfer-Encoding"] == nil)
    }

    @Test func aWriteGoesOutUntouchedWithoutATurnOfTheLoop() throws {
        let socket = try open("?first=one,")
        stream?.write(Array("two".utf8))
        socket.readAvailable()
        #expect(socket.text == "one,two")
    }

    @Test func aStreamMayEndAsItOpens() throws {
        let socket = try open("?first=all&poll=1")
        try socket.readToEnd()
        #expect(socket.text == "all")
    }

    @Test func headOpensNoStream() throws {
        let socket = try fixture.connect(sending: "HEAD /events HTTP/1.1\r\nHost: a\r\n\r\n")
        #expect(try socket.reply().headers["Content-Type"] == "text/event-stream")
        #expect(stream == nil)
    }

    @Test func aStalledReaderHoldsLittleAndThenGetsEverything() throws {
        let socket = try open()
        let written = fill()
        #expect(written < 512 << 10)
        try socket.read { socket.received.count == written }
        #expect(calls == ["writable"])
        #expect(stream?.isWritable == true)
    }

    @Test func aBatchJoinsSmallFramesAndSharesLargeOnes() {
        let batch = batch(of: [[1], [2], block, [3], [4], block])
        #expect([batch.first] + batch.rest == [[1, 2], block, [3, 4], block])
        let address = { (bytes: [UInt8]) in bytes.withUnsafeBytes { Int(bitPattern: $0.baseAddress) } }
        #expect([batch.rest[0], batch.rest[2]].map(address) == [address(block), address(block)])
    }

    @Test func aSlowReaderGetsABatchInOrder() throws {
        let socket = try open()
        let frames = (0..<400).map { [UInt8](repeating: UInt8($0 % 256), count: $0 % 3 == 0 ? 8192 : 10) }
        stream?.write(batch(of: frames))
        #expect(stream?.isWritable == false)
        try socket.read { socket.received.count == frames.joined().count }
        #expect(socket.received.elementsEqual(frames.joined()) && calls == ["writable"])
    }

    @Test func closingSendsWhatIsQueuedFirst() throws {
        let socket = try open()
        let written = fill()
        stream?.write(Array("end".utf8))
        stream?.close()
        stream?.write(Array("too late".utf8))
        #expect(calls == [])
        try socket.readToEnd()
        #expect(socket.text == String(repeating: "x", count: written) + "end")
        socket.close()
        try fixture.loop.wait { stream == nil }
        #expect(calls == ["closed"])
    }

    @Test func aReaderThatLeavesFreesTheStream() throws {
        try open().close()
        try fixture.loop.wait { stream == nil }
        #expect(calls == ["closed"])
        #expect(fixture.server.connectionCount == 0)
    }

    @Test func aFailedWriteIsReportedLaterAndOnce() throws {
        try open().reset()
        _ = fill()
        #expect(calls == [])
        try fixture.loop.wait { stream == nil }
        #expect(calls == ["closed"])
    }

    @Test func anIdleStreamStaysButAStalledOneIsDropped() throws {
        let socket = try open()
        fixture.pass(seconds: 600)
        _ = fill()
        fixture.pass(seconds: 100)
        #expect(calls == [])
        fixture.pass(seconds: 150)
        withExtendedLifetime(socket) { #expect(calls == ["closed"]) }
    }

    @Test func aSlowReaderThatMakesProgressStays() throws {
        let socket = try open()
        stream?.write([UInt8](repeating: 120, count: 30 << 20))
        for round in 1...3 {
            fixture.pass(seconds: 100)
            try socket.read { socket.received.count >= round << 20 }
        }
        #expect(calls == [])
    }

    @Test func aWriterThatIgnoresBackPressureLosesItsReader() throws {
        let socket = try open()
        for _ in 0..<5000 { stream?.write(block) }
        fixture.loop.settle()
        withExtendedLifetime(socket) { #expect(calls == ["closed"]) }
    }

    @Test func stoppingTheLoopClosesTheStream() throws {
        let socket = try open()
        fixture.loop.shutDown()
        withExtendedLifetime(socket) { #expect(calls == ["closed"]) }
    }

    @Test func noTextCanForgeAFieldOfAnEvent() {
        let named = ServerSentEvent.frame(event: "a\nb", id: "1\r\0", data: ["text": "x\n\ny"])
        #expect(String(decoding: named, as: UTF8.self) == "event: ab\nid: 1\ndata: {\"text\":\"x\\n\\ny\"}\n\n")
        #expect(ServerSentEvent.frame(event: nil, data: 1) == Array("data: 1\n\n".utf8))
    }

    private func open(_ query: String = "") throws -> TestSocket {
        let socket = try fixture.get("/events" + query)
        #expect(try socket.reply().status == 200)
        return socket
    }

    private func batch(of frames: [[UInt8]]) -> FrameBatch { frames.reduce(into: FrameBatch()) { $0.add($1) } }

    /// Writes until the stream takes no more, and returns how many bytes that was.
    private func fill() -> Int {
        var written = 0
        while let stream, stream.isWritable {
            stream.write(block)
            written += block.count
        }
        return written
    }
}
