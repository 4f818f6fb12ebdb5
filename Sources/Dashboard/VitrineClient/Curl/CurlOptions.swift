import CCurl

/// Tells a libcurl handle what a hop asks for. libcurl copies everything that is set here.
struct CurlOptions {
    let handle: UnsafeMutableRawPointer

    func configure(for hop: Hop, userAgent: String) {
        set(CURLOPT_URL, hop.url.text)
        set(CURLOPT_PROTOCOLS_STR, "http,https")
        set(CURLOPT_USERAGENT, userAgent)
        set(CURLOPT_ACCEPT_ENCODING, "gzip, deflate")
        set(CURLOPT_NOSIGNAL, true)
        set(CURLOPT_TCP_KEEPALIVE, true)
        set(CURLOPT_SUPPRESS_CONNECT_HEADERS, true)
        // Without this, cancelling waits for a name look-up that may hang. With it, that thread cleans up by itself.
        set(CURLOPT_QUICK_EXIT, true)
        // A proxy's loopback is not ours. This is also what keeps an offline server away from proxies.
        if hop.url.isLoopback || hop.request.connectsOnly { set(CURLOPT_PROXY, "") }
        configureConnection(for: hop.request)
        configureTrust(for: hop.request)
        configureMessage(for: hop.request)
    }

    static func headerLines(for request: ClientRequest) -> [String] {
        var headers = request.headers
        for framing in ["Content-Length", "Transfer-Encoding", "Expect"] { headers[framing] = nil }
        if case .bearer(let token) = request.authorization { headers["Authorization"] = "Bearer \(token)" }
        // To libcurl "Name;" is an empty header, and "Name:" removes one of its own.
        return headers.fields.map { $0.value.isEmpty ? "\($0.name);" : "\($0.name): \($0.value)" } + ["Expect:"]
    }

    private func configureConnection(for request: ClientRequest) {
        set(CURLOPT_CONNECT_ONLY, request.connectsOnly)
        guard request.wantsCertificateExpiry || request.connectsOnly else { return }
        set(CURLOPT_CERTINFO, request.wantsCertificateExpiry)
        set(CURLOPT_FRESH_CONNECT, true)
        set(CURLOPT_FORBID_REUSE, true)
        set(CURLOPT_SSL_SESSIONID_CACHE, false)
    }

    /// The system's bundle of authorities would be parsed whole, on the loop, for every connection. Its folder holds
    /// the same certificates, and is read one file at a time as they are needed.
    private func configureTrust(for request: ClientRequest) {
        let hasFolder = curl_easy_get_pointer(handle, CURLINFO_CAPATH) != nil
        if request.certificateAuthorityFile != nil || hasFolder {
            set(CURLOPT_CAINFO, request.certificateAuthorityFile)
        }
    }

    private func configureMessage(for request: ClientRequest) {
        if case .basic(let username, let password) = request.authorization {
            set(CURLOPT_USERNAME, username)
            set(CURLOPT_PASSWORD, password)
        }
        guard request.method != "HEAD" else { return set(CURLOPT_NOBODY, true) }
        set(CURLOPT_CUSTOMREQUEST, request.method)
        // Some servers insist on a length for these, even of nothing.
        guard let body = request.body ?? (["POST", "PUT", "PATCH"].contains(request.method) ? [] : nil) else { return }
        curl_easy_set_number(handle, CURLOPT_POSTFIELDSIZE, body.count)
        curl_easy_set_pointer(handle, CURLOPT_COPYPOSTFIELDS, body.isEmpty ? [0] : body)
    }

    private func set(_ option: CURLoption, _ text: String?) {
        curl_easy_set_text(handle, option, text)
    }

    private func set(_ option: CURLoption, _ isOn: Bool) {
        curl_easy_set_number(handle, option, isOn ? 1 : 0)
    }
}
