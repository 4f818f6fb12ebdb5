import Glibc
import VitrineJSON

private let target = getenv("VITRINE_FUZZ").flatMap { targets[String(cString: $0)] }

/// libFuzzer calls this with each input.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    guard let target else { fatalError("set VITRINE_FUZZ to one of \(targets.keys.sorted())") }
    do {
        _ = try target(Array(UnsafeBufferPointer(start: start, count: count)))
    } catch {
        fatalError("\(error)")
    }
    return 0
}

/// Few changes of bytes leave JSON whole, so half of the changes to an object are made to its values.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutate(_ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ room: Int, _ seed: UInt32) -> Int {
    guard seed.isMultiple(of: 2), let json = object(at: start, count: count) else {
        return mutateBytes(start, count, room)
    }
    return write(json.mutated(text: mutated), to: start, room: room) ?? count
}

/// Makes one input of two. Zero declines.
@_cdecl("LLVMFuzzerCustomCrossOver")
public func crossOver(
    _ first: UnsafePointer<UInt8>, _ firstCount: Int, _ second: UnsafePointer<UInt8>, _ secondCount: Int,
    _ result: UnsafeMutablePointer<UInt8>, _ room: Int, _: UInt32
) -> Int {
    guard let json = object(at: first, count: firstCount), let donor = object(at: second, count: secondCount) else {
        return 0
    }
    return write(json.grafting(from: donor), to: result, room: room) ?? 0
}

@_silgen_name("LLVMFuzzerMutate")
private func mutateBytes(_ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ room: Int) -> Int

private func mutated(_ text: String) -> String {
    var bytes = Array(text.utf8) + repeatElement(0, count: 16)
    let room = bytes.count
    let count = mutateBytes(&bytes, text.utf8.count, room)
    return String(decoding: bytes.prefix(count), as: UTF8.self)
}

private func object(at start: UnsafePointer<UInt8>, count: Int) -> JSON? {
    guard count > 0, start.pointee == UInt8(ascii: "{") else { return nil }
    return try? JSON(parsing: Array(UnsafeBufferPointer(start: start, count: count)))
}

private func write(_ json: JSON, to start: UnsafeMutablePointer<UInt8>, room: Int) -> Int? {
    let bytes = json.bytes
    guard bytes.count <= room else { return nil }
    start.update(from: bytes, count: bytes.count)
    return bytes.count
}
