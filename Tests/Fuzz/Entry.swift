/// libFuzzer calls this with each input. Every target supplies its own `fuzz`.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    fuzz(Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
}

/// Unlike `precondition`, this keeps its message in an optimised build.
func expect(_ condition: Bool, _ promise: String) {
    if !condition { fatalError("broken promise: \(promise)") }
}

extension [UInt8] {
    var asText: String { String(decoding: self, as: UTF8.self) }

    /// The bytes in small pieces, as a network might deliver them. Their size follows from the length.
    var inPieces: [ArraySlice<UInt8>] {
        let size = 1 + count % 7
        return stride(from: 0, to: count, by: size).map { self[$0...].prefix(size) }
    }
}
