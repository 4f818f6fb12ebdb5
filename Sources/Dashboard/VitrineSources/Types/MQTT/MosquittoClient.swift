import CVitrineMosquitto
import Glibc
import VitrineClient
import VitrineLoop

/// One connection of libmosquitto's. It is made on a thread, since that blocks, and from then on belongs to the loop.
/// Its callbacks only gather `events`, so that nothing of ours runs inside the library.
final class MosquittoClient: @unchecked Sendable {
    struct Message {
        let topic: String
        let levels: [ArraySlice<UInt8>]
        /// Nil if it is too large.
        let payload: [UInt8]?
        /// Before version 5, only of one that is sent for a new subscription.
        let isRetained: Bool
    }

    enum Event {
        case answered(code: Int32)
        case subscribed(id: Int32, isGranted: Bool)
        case unsubscribed(id: Int32)
        case published(id: Int32, code: Int32)
        case message(Message)
    }

    static let largestPayload = 1 << 20
    /// A broker that has gone silent is noticed within twice this many seconds.
    private static let keepAlive: Int32 = 10
    private static let library: LibMosquitto? = {
        var functions = LibMosquitto()
        return load_LibMosquitto(&functions) && functions.mosquitto_lib_init() == 0 ? functions : nil
    }()

    let isVersion5: Bool
    var events: [Event] = []
    private let tls: TLSContext?
    private let lib: LibMosquitto
    private let handle: OpaquePointer?

    var socket: Int32 { lib.mosquitto_socket(handle) }
    var wantsToWrite: Bool { lib.mosquitto_want_write(handle) }

    init(to address: BrokerAddress, isVersion5: Bool, environment: [String: String]) throws {
        guard let lib = Self.library else { throw SourceError(lacking: "libmosquitto") }
        guard let server = address.server else { throw ClientError.badURL }
        tls =
            server.scheme == "mqtt"
            ? nil
            : try TLSContext(
                for: server, options: address.tls, trusting: address.certificateAuthorityFile, environment: environment)
        // A broker drops a client when another comes with its id. Every broker takes one of 23 letters and digits.
        guard let handle = lib.mosquitto_new("vitrine" + String(UInt64.random(in: 0 ... .max), radix: 16), true, nil)
        else {
            throw SystemError(code: errno)
        }
        (self.lib, self.handle, self.isVersion5) = (lib, handle, isVersion5)
        installCallbacks()
        _ = lib.mosquitto_int_option(
            handle, MOSQ_OPT_PROTOCOL_VERSION, isVersion5 ? MQTT_PROTOCOL_V5 : MQTT_PROTOCOL_V311)
        _ = lib.mosquitto_int_option(handle, MOSQ_OPT_TCP_NODELAY, 1)
        if let login = address.login { _ = lib.mosquitto_username_pw_set(handle, login.username, login.password) }
        if let tls {
            _ = lib.mosquitto_int_option(handle, MOSQ_OPT_SSL_CTX_WITH_DEFAULTS, 0)
            _ = lib.mosquitto_void_option(handle, MOSQ_OPT_SSL_CTX, UnsafeMutableRawPointer(tls.handle))
        }
        let status = lib.mosquitto_connect(handle, server.hostToResolve, Int32(clamping: server.port), Self.keepAlive)
        let cause = SystemError(code: errno)
        switch status {
        case MOSQ_ERR_SUCCESS.rawValue: return
        case MOSQ_ERR_EAI.rawValue: throw address.unreachable("its name could not be looked up")
        // A quick broker can refuse the handshake before this call has returned.
        case MOSQ_ERR_ERRNO.rawValue where ![0, EPROTO, ECONNRESET, EPIPE].contains(cause.code):
            throw address.unreachable("\(cause)")
        default: throw hangUp(at: address)
        }
    }

    deinit {
        _ = lib.mosquitto_disconnect(handle)
        lib.mosquitto_destroy(handle)
        if tls != nil { TLSContext.forgetErrors() }
    }

    /// Reads a packet, and tells whether another may be waiting. Nil if the connection is lost.
    func read() -> Bool? {
        errno = 0
        guard lib.mosquitto_loop_read(handle, 1) == 0 else { return nil }
        return errno != EAGAIN
    }

    /// Writes what is waiting, and pings when that is due. False if the connection is lost.
    func write() -> Bool {
        lib.mosquitto_loop_misc(handle) == 0 && lib.mosquitto_loop_write(handle, 1) == 0 && socket >= 0
    }

    // Each of these gives the id that the broker's answer will have, or nil if nothing was sent.

    func subscribe(to filter: String) -> Int32? {
        let options = isVersion5 ? Int32(MQTT_SUB_OPT_RETAIN_AS_PUBLISHED.rawValue) : 0
        return sent { lib.mosquitto_subscribe_v5(handle, $0, filter, 0, options, nil) }
    }

    func unsubscribe(from filter: String) -> Int32? { sent { lib.mosquitto_unsubscribe(handle, $0, filter) } }

    func publish(_ payload: [UInt8], to topic: String, isRetained: Bool) -> Int32? {
        sent { lib.mosquitto_publish(handle, $0, topic, Int32(clamping: payload.count), payload, 1, isRetained) }
    }

    /// Why the connection may have ended before the broker had answered.
    func hangUp(at address: BrokerAddress) -> ClientError {
        tls.map { .tls(host: address.name, reason: $0.failure) }
            ?? address.unreachable("it hung up, as one does that wants mqtts:// or is no broker")
    }

    /// Of a code of version 5.
    func words(for code: Int32) -> String {
        lib.mosquitto_reason_string(code).map { String(cString: $0).lowercased() } ?? "code \(code)"
    }

    private func sent(_ send: (UnsafeMutablePointer<Int32>) -> Int32) -> Int32? {
        var id: Int32 = 0
        return send(&id) == 0 ? id : nil
    }

    private func installCallbacks() {
        lib.mosquitto_user_data_set(handle, Unmanaged.passUnretained(self).toOpaque())
        lib.mosquitto_connect_callback_set(handle) { note(.answered(code: $2), for: $1) }
        lib.mosquitto_subscribe_callback_set(handle) { _, client, id, count, granted in
            note(.subscribed(id: id, isGranted: count > 0 && granted?.pointee ?? 0x80 < 0x80), for: client)
        }
        lib.mosquitto_unsubscribe_callback_set(handle) { note(.unsubscribed(id: $2), for: $1) }
        lib.mosquitto_publish_v5_callback_set(handle) { _, client, id, code, _ in
            note(.published(id: id, code: code), for: client)
        }
        lib.mosquitto_message_callback_set(handle) { _, client, message in
            guard let message = message?.pointee, let topic = message.topic.map({ String(cString: $0) }) else { return }
            let bytes = UnsafeRawBufferPointer(
                start: message.payload, count: message.payload == nil ? 0 : Int(message.payloadlen))
            let payload = bytes.count <= MosquittoClient.largestPayload ? Array(bytes) : nil
            note(
                .message(
                    Message(
                        topic: topic, levels: TopicFilter.levels(of: topic), payload: payload,
                        isRetained: message.retain)),
                for: client)
        }
    }
}

private func note(_ event: MosquittoClient.Event, for client: UnsafeMutableRawPointer?) {
    client.map { Unmanaged<MosquittoClient>.fromOpaque($0).takeUnretainedValue() }?.events.append(event)
}
