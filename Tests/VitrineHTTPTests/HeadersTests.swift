import Testing
import VitrineHTTP

struct HeadersTests {
    @Test func repeatedFieldsAreJoinedInOrderWhateverTheirCase() {
        let headers: Headers = ["Accept": "a", "Cookie": "x=1", "Host": "wall", "ACCEPT": "b", "cookie": "y=2"]
        let expected = ["accept": "a, b", "cookie": "x=1; y=2", "host": "wall"]
        #expect(headers.joinedByName == expected)
        for (name, value) in expected { #expect(headers[name] == value) }
    }
}
