import VitrineJSON

struct BrokenPromise: Error, CustomStringConvertible {
    let description: String
}

func expect(_ condition: Bool, _ promise: @autoclosure () -> String) throws {
    if !condition { throw BrokenPromise(description: "broken promise: \(promise())") }
}

extension [UInt8] {
    var asText: String { String(decoding: self, as: UTF8.self) }

    /// The bytes in small pieces, as a network might deliver them. Their size follows from the length.
    var inPieces: [ArraySlice<UInt8>] {
        let size = 1 + count % 7
        return stride(from: 0, to: count, by: size).map { self[$0...].prefix(size) }
    }
}

extension JSON {
    var children: [JSON] { array ?? object?.values ?? [] }

    /// To be asked before it is written, which turns any other number into null.
    var isFinite: Bool { double?.isFinite ?? children.allSatisfy(\.isFinite) }
}
