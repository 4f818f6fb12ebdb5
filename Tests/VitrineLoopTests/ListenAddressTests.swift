import Testing
import VitrineLoop
import VitrineNetworkTestSupport

struct ListenAddressTests {
    @Test(arguments: [
        ("127.0.0.1:8080", "127.0.0.1:8080", true), ("LocalHost:0", "127.0.0.1:0", true),
        ("[0:0::1]:80", "[::1]:80", true), (":8080", "0.0.0.0:8080", false), ("[::]:65535", "[::]:65535", false),
        ("192.0.2.7:1", "192.0.2.7:1", false),
    ])
    func anAddressIsRead(text: String, normalised: String, isLoopback: Bool) throws {
        let address = try ListenAddress(text)
        #expect(address.description == normalised)
        #expect(address.isLoopback == isLoopback)
    }

    @Test(arguments: [
        ("8080", "write HOST:PORT"), ("", "write HOST:PORT"), ("[::1]", "write HOST:PORT"),
        ("localhost:", "the port"), (":65536", "the port"), (":+80", "the port"), (":http", "the port"),
        ("wall.invalid:80", "the host"), ("::1:80", "the host"), ("[127.0.0.1]:80", "the host"),
        ("127.0.0.1\0x:80", "the host"), ("http://localhost:80", "the host"),
    ])
    func aBadAddressSaysWhatToWrite(text: String, advice: String) throws {
        let error = try #require(throws: ListenAddress.ParseError.self) { try ListenAddress(text) }
        #expect(error.description.contains(advice))
    }

    @Test func aBusyPortGivesOneClearLine() throws {
        let loop = EventLoop()
        defer { loop.shutDown() }
        let address = try TCPListener(loop: loop, address: .anyLoopbackPort).address
        let error = try #require(throws: ListenError.self) { try TCPListener(loop: loop, address: address) }
        #expect(
            error.description
                == "Cannot listen on \(address): the port is already in use. Stop what uses it, or choose another port."
        )
    }
}
