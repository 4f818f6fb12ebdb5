/// Bytes that have arrived and are yet to be parsed. It holds no memory while there are none.
struct InputBuffer {
    private var bytes: [UInt8] = []
    private var start = 0
    /// No line ends before this index, so a line that drips in is searched only once.
    private var searched = 0

    var count: Int { bytes.count - start }
    var first: UInt8? { start < bytes.count ? bytes[start] : nil }

    mutating func append(_ more: ArraySlice<UInt8>) {
        bytes.removeFirst(start)
        searched -= start
        start = 0
        bytes += more
    }

    mutating func take(upTo count: Int) -> ArraySlice<UInt8> {
        let taken = bytes[start...].prefix(count)
        start = taken.endIndex
        searched = max(searched, start)
        if start == bytes.count { self = InputBuffer() }
        return taken
    }

    /// The next line without its ending, or nil if it has not all arrived. Its length is taken from `allowance`.
    mutating func takeLine(allowance: inout Int, else tooLong: HTTPError) throws(HTTPError) -> ArraySlice<UInt8>? {
        guard let end = bytes[searched...].firstIndex(of: .lineFeed) else {
            searched = bytes.count
            guard bytes.count - start <= allowance else { throw tooLong }
            return nil
        }
        let line = take(upTo: end + 1 - start)
        allowance -= line.count
        guard allowance >= 0 else { throw tooLong }
        guard line.dropLast().last == .carriageReturn else { throw HTTPError(400, "Lines must end with CR LF.") }
        return line.dropLast(2)
    }
}
