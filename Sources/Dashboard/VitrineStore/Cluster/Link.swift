import VitrineLoop
import VitrineRx

/// One unbroken spell of being connected to Redis. Any fault ends it, and the next one starts afresh.
final class Link {
    let commands: RedisConnection
    /// Blocks while it waits for changes.
    let changes: RedisConnection
    /// Can do nothing but subscribe.
    let messages: RedisConnection

    private let fail: (any Error) -> Void
    private var script = ""
    /// Names the present contents of Redis, so that it shows when they are flushed under an open connection.
    private var epoch = ""

    private init(ip: String, port: Int, loop: EventLoop, fail: @escaping (any Error) -> Void) throws {
        var opened: [RedisConnection] = []
        func connect() throws -> RedisConnection {
            let connection = try RedisConnection(ip: ip, port: port, loop: loop, onFailure: fail)
            opened.append(connection)
            return connection
        }
        defer { for connection in opened { connection.close() } }
        commands = try connect()
        changes = try connect()
        messages = try connect()
        opened = []
        self.fail = fail
    }

    /// Gives a link once it is ready, and then fails when that does. Disposal closes it.
    static func open(to address: RedisAddress, loop: EventLoop) -> Observable<Link> {
        let lookUp = Single<String>.create { observer in
            do {
                try loop.offloadToOwnThread(work: { Result(catching: address.lookUp) }, then: observer)
            } catch {
                observer(.failure(error))
            }
            return Disposables.create()
        }
        return lookUp.asObservable().flatMap { ip in
            Observable<Link>.create { observer in
                do {
                    let link = try Link(ip: ip, port: address.port, loop: loop, fail: observer.onError)
                    let greeting = link.greet(address).subscribe(
                        onSuccess: { observer.onNext(link) }, onFailure: observer.onError)
                    return Disposables.create(greeting, Disposables.create(with: link.close))
                } catch {
                    observer.onError(error)
                    return Disposables.create()
                }
            }
        }
    }

    /// Runs a verb of the ``Script``.
    func call(_ verb: String, _ arguments: [String], payload: [UInt8]) -> Single<RedisReply> {
        let head = ["EVALSHA", script, String(Script.keys.count)] + Script.keys + [epoch, verb]
        return commands.send(head + arguments, payload: payload)
    }

    /// Tries a write again, each time with less of the stream, while Redis has no memory for it. Nodes that had not read
    /// that far catch up from the last values.
    func makingRoom(for write: Single<RedisReply>) -> Single<RedisReply> {
        write.catch { [self] error in
            guard (error as? RedisError)?.isLackOfMemory == true else { throw error }
            return call("trim", [], payload: []).flatMap { [self] trimmed in
                trimmed.integer == 0 ? write : makingRoom(for: write)
            }
        }
    }

    /// Sends a command whose reply is of no interest, and without which the link is of no use.
    func insist(on command: Single<RedisReply>) { _ = command.subscribe(onFailure: fail) }

    private var connections: [RedisConnection] { [commands, changes, messages] }

    private func close() {
        for connection in connections { connection.close() }
    }

    private func greet(_ address: RedisAddress) -> Single<Void> {
        Single.zip(connections.flatMap { connection in address.greetings.map { connection.send($0) } })
            .flatMap { [commands] _ in
                // A Redis that is full refuses to set what is set already.
                let naming = commands.send(["HSETNX", Script.state, "epoch", randomToken()])
                return Single.zip(
                    commands.send(["SCRIPT", "LOAD", Script.source]), naming.catchAndReturn(.none),
                    commands.send(["HGET", Script.state, "epoch"]))
            }
            .map { [self] script, _, epoch in
                guard !epoch.text.isEmpty else { throw RedisError("it takes no writes; check its maxmemory") }
                (self.script, self.epoch) = (script.text, epoch.text)
            }
    }
}
