/// Sends each write to a stream as one chunk of a chunked body.
final class ChunkedStream: EventStream {
    private let stream: any EventStream

    init(_ stream: any EventStream) {
        self.stream = stream
    }

    var isWritable: Bool { stream.isWritable }

    var delegate: (any EventStreamDelegate)? {
        get { stream.delegate }
        set { stream.delegate = newValue }
    }

    func write(_ bytes: [UInt8]) {
        // An empty chunk would end the body.
        if !bytes.isEmpty { writeChunk(bytes) }
    }

    func close() {
        writeChunk([])
        stream.close()
    }

    private func writeChunk(_ bytes: [UInt8]) {
        var chunk = Array("\(String(bytes.count, radix: 16))\r\n".utf8)
        chunk.reserveCapacity(chunk.count + bytes.count + 2)
        chunk += bytes
        chunk += "\r\n".utf8
        stream.write(chunk)
    }
}
