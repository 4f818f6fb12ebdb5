import Testing

@testable import VitrineSources

struct CameraTests {
    @Test(arguments: ["\n", "\r\n"]) func aBlankLineWithinAFrameDoesNotEndItsHead(lineEnd: String) {
        let picture = Array("a\r\n\r\nb\n\nc".utf8)
        let body = Array(["--x", "Content-Length: \(picture.count)", "", ""].joined(separator: lineEnd).utf8) + picture
        var frame = FirstFrame()
        #expect(frame.range(in: body).map { Array(body[$0]) } == picture)
    }
}
