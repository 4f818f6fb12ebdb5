import CVitrineCurl
import VitrineHTTP
import VitrineSupport

/// One hop as a libcurl handle. It gathers what libcurl's callbacks bring, and reports it when asked.
final class CurlTransfer {
    enum Progress {
        case head(ClientResponse)
        case chunk([UInt8])
        case finished
        case failed(ClientError)
    }

    private static let headLimit = 256 << 10

    let handle: UnsafeMutableRawPointer
    /// Called from inside libcurl when there is something to report.
    var onNews: ((CurlTransfer) -> Void)?

    private let hop: Hop
    private var report: ((Progress) -> Void)?
    private var news: [Progress] = []
    /// What libcurl points to without copying it.
    private var borrowed: [AnyObject?] = []
    private var handshake = Handshake()
    private var headers: Headers = [:]
    private var hasHead = false
    /// Of a 401 that libcurl may answer by itself. They are the reply's only if no other follows.
    private var challenge: Headers?
    private var headCount = 0
    private var unreportedCount = 0
    /// Why a callback told libcurl to stop.
    private var objection: ClientError?

    init(_ hop: Hop, tls: TLSSetup?, cookies: CookieJar, userAgent: String, report: @escaping (Progress) -> Void)
        throws(ClientError)
    {
        guard let handle = curl_easy_init() else {
            throw ClientError(CURLE_OUT_OF_MEMORY, systemError: 0, host: hop.url.authority)
        }
        self.handle = handle
        self.hop = hop
        self.report = report
        let options = CurlOptions(handle: handle)
        options.configure(for: hop, userAgent: userAgent)
        if let tls { options.configureTLS(with: tls) }
        let headerList = CurlList(CurlOptions.headerLines(for: hop))
        borrowed = [tls, cookies, headerList, try options.configureServerName(for: hop)]
        curl_easy_set_pointer(handle, CURLOPT_HTTPHEADER, headerList.first)
        curl_easy_set_pointer(handle, CURLOPT_SHARE, cookies.handle)
        installCallbacks()
    }

    deinit {
        curl_easy_set_number(handle, CURLOPT_VERBOSE, 0)
        curl_easy_cleanup(handle)
    }

    func end(with code: CURLcode) {
        if code == CURLE_OK, hop.request.connectsOnly { completeHead() }
        if code == CURLE_OK, !hasHead, let challenge {
            headers = challenge
            completeHead()
        }
        if code == CURLE_OK, hasHead { return note(.finished) }
        let systemError = curl_easy_get_number(handle, CURLINFO_OS_ERRNO)
        let cause = code == CURLE_OK ? CURLE_PARTIAL_FILE : code
        let verdict = curl_easy_get_number(handle, CURLINFO_SSL_VERIFYRESULT)
        let tlsFailure = hasHead ? nil : TLSFailure(code, verdict: verdict, handshake: handshake, options: hop.tls)
        let error = objection ?? tlsFailure?.error(at: hop)
        note(.failed(error ?? ClientError(cause, systemError: systemError, host: hop.url.authority)))
    }

    func reportNews() {
        let reports = news
        (news, unreportedCount) = ([], 0)
        for progress in reports { report?(progress) }
    }

    func silence() {
        (report, onNews) = (nil, nil)
    }

    private func note(_ progress: Progress) {
        if news.isEmpty { onNews?(self) }
        news.append(progress)
    }

    private func installCallbacks() {
        let context = Unmanaged.passUnretained(self).toOpaque()
        curl_easy_set_pointer(handle, CURLOPT_HEADERDATA, context)
        curl_easy_set_writer(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
            CurlTransfer.pass(bytes, count, to: context) { try $0.receive(headLine: $1) }
        }
        curl_easy_set_pointer(handle, CURLOPT_WRITEDATA, context)
        curl_easy_set_writer(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
            CurlTransfer.pass(bytes, count, to: context) { try $0.receive(content: $1) }
        }
        guard hop.usesTLS else { return }
        // Only libcurl's trace shows what the server said during the handshake.
        curl_easy_set_pointer(handle, CURLOPT_DEBUGDATA, context)
        curl_easy_set_tracer(handle) { _, kind, bytes, count, context in
            guard kind == CURLINFO_SSL_DATA_IN, let context else { return 0 }
            let transfer = Unmanaged<CurlTransfer>.fromOpaque(context).takeUnretainedValue()
            transfer.handshake.receive(UnsafeRawBufferPointer(start: bytes, count: count))
            return 0
        }
        curl_easy_set_number(handle, CURLOPT_VERBOSE, 1)
    }

    /// Returns how many bytes were taken. Anything but all of them makes libcurl end the transfer.
    private static func pass(
        _ bytes: UnsafeRawPointer?, _ count: Int, to context: UnsafeMutableRawPointer?,
        receive: (CurlTransfer, [UInt8]) throws -> Void
    ) -> Int {
        guard let context else { return 0 }
        let transfer = Unmanaged<CurlTransfer>.fromOpaque(context).takeUnretainedValue()
        do {
            try receive(transfer, Array(UnsafeRawBufferPointer(start: bytes, count: count)))
            return count
        } catch {
            transfer.objection = error as? ClientError
            return 0
        }
    }

    private func receive(headLine: [UInt8]) throws(ClientError) {
        headCount += headLine.count
        guard headCount <= Self.headLimit else {
            throw .badReply(host: hop.url.authority, reason: "its headers exceed \(Self.headLimit.bytesInWords)")
        }
        let line = headLine.prefix { $0 != UInt8(ascii: "\r") && $0 != UInt8(ascii: "\n") }
        guard line.isEmpty else { return headers.add(line: line) }
        let status = curl_easy_get_number(handle, CURLINFO_RESPONSE_CODE)
        challenge = status == 401 && hop.request.allowsDigest ? headers : nil
        // An interim response, such as 100 or 103, has a head of its own.
        if !hasHead, status >= 200, challenge == nil { completeHead() }
        headers = [:]
    }

    /// One read can inflate to a thousand times its size, so the limit also holds between two reports.
    private func receive(content: [UInt8]) throws(ClientError) {
        unreportedCount += content.count
        let limit = hop.request.sizeLimit
        guard unreportedCount <= limit else { throw .tooLarge(host: hop.url.authority, limit: limit) }
        if hasHead, !content.isEmpty { note(.chunk(content)) }
    }

    private func completeHead() {
        hasHead = true
        let status = curl_easy_get_number(handle, CURLINFO_RESPONSE_CODE)
        var head = ClientResponse(status: status, headers: headers, url: hop.url.text, certificateExpiry: expiry)
        head.lacksClientCertificate = handshake.asksForCertificate && hop.tls.clientCertificateFile == nil
        note(.head(head))
    }

    private var expiry: Timestamp? {
        let label = "Expire date:"
        let chain = curl_easy_get_pointer(handle, CURLINFO_CERTINFO)?.load(as: curl_certinfo.self)
        guard let chain, chain.num_of_certs > 0, let leaf = chain.certinfo.pointee else { return nil }
        let facts = sequence(first: leaf, next: \.pointee.next).lazy.map { String(cString: $0.pointee.data) }
        guard let fact = facts.first(where: { $0.hasPrefix(label) }) else { return nil }
        let seconds = curl_getdate(String(fact.dropFirst(label.count)), nil)
        return (0..<Int.max / 1000).contains(seconds) ? seconds * 1000 : nil
    }
}
