import CVitrineCurl
import VitrineLoop
import VitrineRx

/// Runs libcurl's transfers on the event loop, and keeps their connections for reuse.
final class CurlMulti {
    private static let globalSetUp = {
        // OpenSSL would otherwise take itself apart at exit, under a thread that is still reading certificates.
        OPENSSL_init_crypto(UInt64(OPENSSL_INIT_NO_ATEXIT), nil)
        return curl_global_init(Int(CURL_GLOBAL_DEFAULT))
    }()

    private let loop: EventLoop
    private let handle: UnsafeMutableRawPointer?
    private var transfers: [UnsafeMutableRawPointer: CurlTransfer] = [:]
    private var transfersWithNews: [CurlTransfer] = []
    private var watchers: [curl_socket_t: PollWatcher] = [:]
    private var timer: Disposable?

    init(loop: EventLoop) {
        _ = Self.globalSetUp
        self.loop = loop
        handle = curl_multi_init()
        curl_multi_set_callbacks(
            handle, Unmanaged.passUnretained(self).toOpaque(),
            { _, socket, wish, context, _ in
                CurlMulti.owner(of: context)?.watch(socket, for: wish)
                return 0
            },
            { _, milliseconds, context in
                CurlMulti.owner(of: context)?.wake(after: milliseconds)
                return 0
            })
    }

    deinit {
        timer?.dispose()
        for watcher in watchers.values { watcher.close() }
        curl_multi_set_callbacks(handle, nil, nil, nil)
        curl_multi_cleanup(handle)
    }

    /// Starts the transfer on a later turn of the loop. Disposal ends it, and must follow its last report too.
    func add(_ transfer: CurlTransfer) -> Disposable {
        transfers[transfer.handle] = transfer
        transfer.onNews = { [unowned self] in transfersWithNews.append($0) }
        curl_multi_add_handle(handle, transfer.handle)
        return Disposables.create { [self] in
            transfer.silence()
            curl_multi_remove_handle(handle, transfer.handle)
            transfers[transfer.handle] = nil
        }
    }

    private static func owner(of context: UnsafeMutableRawPointer?) -> CurlMulti? {
        context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    private func watch(_ socket: curl_socket_t, for wish: Int32) {
        guard wish != CURL_POLL_REMOVE else {
            watchers.removeValue(forKey: socket)?.close()
            return
        }
        if watchers[socket] == nil {
            // A socket that cannot be watched makes no progress, and its request times out.
            watchers[socket] = try? PollWatcher(loop: loop, descriptor: socket) { [weak self] readiness in
                let input = readiness.contains(.readable) ? CURL_CSELECT_IN : 0
                self?.act(on: socket, events: input | (readiness.contains(.writable) ? CURL_CSELECT_OUT : 0))
            }
        }
        let input: Readiness = wish & CURL_POLL_IN != 0 ? .readable : []
        watchers[socket]?.watch(input.union(wish & CURL_POLL_OUT != 0 ? .writable : []))
    }

    private func wake(after milliseconds: Int) {
        timer?.dispose()
        guard milliseconds >= 0 else { return }
        timer = loop.schedule(after: .milliseconds(milliseconds)) { [weak self] in
            self?.act(on: CURL_SOCKET_TIMEOUT, events: 0)
        }
    }

    /// Transfers report only once libcurl has returned, as it may not be re-entered by a listener that cancels.
    private func act(on socket: curl_socket_t, events: Int32) {
        var count: Int32 = 0
        curl_multi_socket_action(handle, socket, events, &count)
        while let message = curl_multi_info_read(handle, &count)?.pointee {
            if message.msg == CURLMSG_DONE { transfers[message.easy_handle]?.end(with: message.data.result) }
        }
        let reporters = transfersWithNews
        transfersWithNews = []
        for transfer in reporters { transfer.reportNews() }
    }
}
