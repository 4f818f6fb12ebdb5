import VitrineHTTP
import VitrineJSON
import VitrineLoop
import VitrineRx
import VitrineStore

extension Peers {
    /// What another node writes to the stream that it opens for `subject`. It fails after two missed pings.
    func stream(_ topic: String, of subject: String, scheduler: any SchedulerType) -> Observable<[UInt8]> {
        Observable.create { [self] observer in
            let line = "stream:" + randomToken()
            let listening = answer(line) { text in
                observer.on(text.string.map { .next(Array($0.utf8)) } ?? .completed)
                return .just(true)
            }
            let opening = ask(topic, ["subject": .string(subject), "line": .string(line)]).subscribe(
                onSuccess: { if $0 == .none { observer.onCompleted() } }, onFailure: observer.onError)
            return Disposables.create(listening, opening)
        }
        .timeout(.seconds(25), scheduler: scheduler)
    }

    /// Calls `open` with a subject and a stream whenever another node asks for one.
    func serveStreams(_ topic: String, scheduler: any SchedulerType, open: @escaping (String, any EventStream) -> Void)
        -> any Disposable
    {
        answer(topic) { [self] question in
            let stream = PeerStream(to: question["line"]?.string ?? "", peers: self, scheduler: scheduler)
            open(question["subject"]?.string ?? "", stream)
            return .just(true)
        }
    }
}

/// An event stream whose reader is on another node. Each write is a question, and its answer the leave to write again.
private final class PeerStream: EventStream {
    weak var delegate: (any EventStreamDelegate)?
    var isWritable: Bool { isOpen && unanswered == 0 }

    private let line: String
    private let peers: any Peers
    private let scheduler: any SchedulerType
    private var isOpen = true
    private var unanswered = 0

    init(to line: String, peers: any Peers, scheduler: any SchedulerType) {
        self.scheduler = scheduler
        self.line = line
        self.peers = peers
    }

    func write(_ bytes: [UInt8]) {
        guard isOpen else { return }
        unanswered += 1
        _ = peers.ask(line, .string(String(decoding: bytes, as: UTF8.self))).map { $0 != .none }.catchAndReturn(false)
            .observe(on: scheduler).subscribe(onSuccess: didWrite)
    }

    func close() {
        guard isOpen else { return }
        isOpen = false
        _ = peers.ask(line, .null).catchAndReturn(.none).observe(on: scheduler)
            .subscribe(onSuccess: { _ in self.delegate?.streamClosed() })
    }

    private func didWrite(wasRead: Bool) {
        unanswered -= 1
        if !wasRead { close() }
        if isWritable { delegate?.streamBecameWritable() }
    }
}
