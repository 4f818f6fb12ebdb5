import VitrineClient
import VitrineRx
import VitrineSupport

extension SourceContext {
    /// The body of the reply or, if that is an endless MJPEG stream, its first frame.
    func firstPicture(at request: ClientRequest) -> Single<[UInt8]> {
        .create { observer in
            let host = WebURL(request.url)?.authority ?? ""
            var (body, frame) = ([UInt8](), FirstFrame?.none)
            // The client's own deadline ends with the head.
            let deadline = SerialDisposable()
            let reply = client.stream(request).subscribe(
                onNext: { event in
                    switch event {
                    case .head(let head):
                        guard head.isSuccess else { return observer(.failure(refusal(head))) }
                        if head.headers["Content-Type"]?.lowercased().hasPrefix("multipart/") == true {
                            frame = FirstFrame()
                        }
                        deadline.disposable = scheduler.schedule(after: timeout) {
                            observer(.failure(ClientError.timedOut(host: host, after: timeout)))
                        }
                    case .chunk(let bytes):
                        body += bytes
                        if let range = frame?.range(in: body) { return observer(.success(Array(body[range]))) }
                        if body.count > request.sizeLimit {
                            observer(.failure(ClientError.tooLarge(host: host, limit: request.sizeLimit)))
                        }
                    }
                }, onError: { observer(.failure($0)) }, onCompleted: { observer(.success(body)) })
            return Disposables.create(reply, deadline)
        }
    }

    private func refusal(_ head: ClientResponse) -> SourceError {
        guard (300..<400).contains(head.status) else { return head.failure(at: now()) }
        return SourceError(
            "The server redirects, and a picture is fetched only from its own address. Put the final one in \"url\".")
    }
}

/// Finds the first part of a multipart body as that grows. Cameras get the declared boundary wrong too often to go by it,
/// so the body's own first line counts.
struct FirstFrame {
    private var searched = 0

    mutating func range(in body: [UInt8]) -> Range<Int>? {
        let head = body.prefix(1024).drop { $0 == 0x0D || $0 == 0x0A }
        // The picture itself may hold the other kind of blank line.
        let ends = ["\r\n\r\n", "\n\n"].compactMap { head.firstRange(of: $0.utf8)?.upperBound }
        guard let start = ends.min() else { return nil }
        let lines = String(decoding: head[..<start], as: UTF8.self).split(whereSeparator: \.isNewline)
        if let line = lines.first(where: { $0.lowercased().hasPrefix("content-length:") }),
            let length = Int(line.dropFirst(15).stripped), length > 0
        {
            return body.count - start >= length ? start..<start + length : nil
        }
        let boundary = Array(("\n" + (lines.first ?? "")).utf8)
        let from = max(start, searched - boundary.count)
        searched = body.count
        return body[from...].firstRange(of: boundary).map { start..<$0.lowerBound }
    }
}
