import CVitrineHiredis
import Glibc
import VitrineLoop
import VitrineRx

/// One connection to Redis: hiredis's non-blocking context, driven by the loop. Commands are pipelined.
final class RedisConnection {
    /// For how many seconds a reply may be awaited in silence. They are counted as ticks, so that a stall of this
    /// process is not held against Redis.
    static let patience = 4

    /// Takes what is published on the channels that this connection has subscribed to.
    var onMessage: ((_ channel: String, _ payload: [UInt8]) -> Void)?

    private let loop: EventLoop
    private let onFailure: (RedisError) -> Void
    /// Nil once closed.
    private var context: UnsafeMutablePointer<redisContext>?
    private var watcher: PollWatcher?
    private var ticks: (any Disposable)?
    private var awaited: ArraySlice<Single<RedisReply>.SingleObserver> = []
    private var buffer = [CChar](repeating: 0, count: 256 << 10)
    private var silentTicks = 0
    private var hasUnsent = false

    /// It lives until it is closed or fails. `ip` is numeric, as hiredis would look a name up on the loop.
    init(ip: String, port: Int, loop: EventLoop, onFailure: @escaping (RedisError) -> Void) throws {
        self.loop = loop
        self.onFailure = onFailure
        guard let context = redisConnectNonBlock(ip, Int32(port)) else { throw RedisError("out of memory") }
        self.context = context
        do {
            guard context.pointee.err == 0 else { throw context.error }
            // A source's program must not keep the connection, and with it this node's leases, alive.
            _ = fcntl(context.pointee.fd, F_SETFD, FD_CLOEXEC)
            watcher = try PollWatcher(loop: loop, descriptor: context.pointee.fd, action: becameReady)
        } catch {
            close()
            throw error
        }
        ticks = Observable<Int>.interval(.seconds(1), scheduler: loop).subscribe(onNext: { _ in self.tick() })
    }

    /// Sends a command on subscription, with `payload` as its last argument. Disposal does not take it back.
    func send(_ words: [String], payload: [UInt8]? = nil) -> Single<RedisReply> {
        .create { [self] observer in
            guard let context else {
                observer(.failure(RedisError("the connection is closed", isRefusal: true)))
                return Disposables.create()
            }
            context.append(words, payload: payload)
            awaited.append(observer)
            if !hasUnsent { loop.beforeWaiting(write) }
            hasUnsent = true
            return Disposables.create()
        }
    }

    /// Fails the commands that still await their replies.
    func close(because error: RedisError = RedisError("the connection was closed")) {
        guard let context else { return }
        self.context = nil
        ticks?.dispose()
        watcher?.close()
        (ticks, watcher, onMessage) = (nil, nil, nil)
        redisFree(context)
        while let observer = awaited.popFirst() { observer(.failure(error)) }
    }

    private func fail(_ error: RedisError) {
        guard context != nil else { return }
        onFailure(error)
        close(because: error)
    }

    private func tick() {
        silentTicks = awaited.isEmpty ? 0 : silentTicks + 1
        if silentTicks > Self.patience { fail(RedisError("no answer for \(Self.patience) s")) }
    }

    private func becameReady(_ readiness: Readiness) {
        if readiness.contains(.readable) { read() }
        if readiness.contains(.writable) { write() }
    }

    private func write() {
        guard let context else { return }
        var isDone: Int32 = 0
        guard redisBufferWrite(context, &isDone) == REDIS_OK else { return fail(context.error) }
        hasUnsent = isDone == 0
        watcher?.watch(hasUnsent ? [.readable, .writable] : .readable)
    }

    /// hiredis's own read takes 16 KiB at a time, with which a busy node would fall behind.
    private func read() {
        guard let context else { return }
        let count = recv(context.pointee.fd, &buffer, buffer.count, 0)
        guard count > 0 else {
            if count < 0, errno == EAGAIN || errno == EINTR { return }
            return fail(RedisError(count == 0 ? "it closed the connection" : String(cString: strerror(errno))))
        }
        silentTicks = 0
        redisReaderFeed(context.pointee.reader, buffer, count)
        while let reply = nextReply() { deliver(reply) }
    }

    private func nextReply() -> RedisReply? {
        guard let context else { return nil }
        var raw: UnsafeMutableRawPointer?
        if redisGetReplyFromReader(context, &raw) != REDIS_OK { fail(context.error) }
        guard let raw else { return nil }
        defer { freeReplyObject(raw) }
        return RedisReply(raw.load(as: redisReply.self))
    }

    private func deliver(_ reply: RedisReply) {
        if let onMessage, reply[0].text == "message" { return onMessage(reply[1].text, reply[2].bytes) }
        guard case .refusal(let reason) = reply else { return awaited.popFirst()?(.success(reply)) ?? () }
        awaited.popFirst()?(.failure(RedisError(reason, isRefusal: true)))
    }
}
