import CVitrineCurl

/// Tells a libcurl handle what a hop asks for. libcurl copies everything that is set here.
struct CurlOptions {
    let handle: UnsafeMutableRawPointer

    func configure(for hop: Hop, userAgent: String) {
        set(CURLOPT_URL, hop.address.text)
        set(CURLOPT_PROTOCOLS_STR, "http,https")
        set(CURLOPT_USERAGENT, userAgent)
        set(CURLOPT_ACCEPT_ENCODING, "gzip, deflate")
        set(CURLOPT_NOSIGNAL, true)
        set(CURLOPT_TCP_KEEPALIVE, true)
        set(CURLOPT_SUPPRESS_CONNECT_HEADERS, true)
        // Without this, cancelling waits for a name look-up that may hang. With it, that thread cleans up by itself.
        set(CURLOPT_QUICK_EXIT, true)
        // A proxy's loopback is not ours. This is also what keeps an offline server away from proxies.
        if hop.address.isLoopback || hop.request.connectsOnly && !hop.request.connectsThroughProxy {
            set(CURLOPT_PROXY, "")
        }
        configureConnection(for: hop.request)
        configureMessage(for: hop.request)
    }

    /// `setup` must outlive the handle.
    func configureTLS(with setup: TLSSetup) {
        // libcurl cannot see the authorities that the hook sets, but reuses a connection only if this path is the same.
        let emptyFolder = "/dev/null/\(setup.id)"
        set(CURLOPT_CAPATH, emptyFolder)
        set(CURLOPT_CAINFO, nil)
        if let authorities = setup.authorities {
            // The hook also serves the connection to an https proxy.
            set(CURLOPT_PROXY_CAPATH, emptyFolder)
            set(CURLOPT_PROXY_CAINFO, nil)
            curl_easy_set_pointer(handle, CURLOPT_SSL_CTX_DATA, UnsafeRawPointer(authorities.handle))
            curl_easy_set_tls_hook(handle) { _, context, store in
                SSL_CTX_set1_cert_store(OpaquePointer(context), OpaquePointer(store))
                return CURLE_OK
            }
        } else {
            set(CURLOPT_SSL_VERIFYPEER, false)
            set(CURLOPT_SSL_VERIFYHOST, false)
        }
        if let identity = setup.identity {
            curl_easy_set_bytes(handle, CURLOPT_SSLCERT_BLOB, identity.certificate, identity.certificate.count)
            curl_easy_set_bytes(handle, CURLOPT_SSLKEY_BLOB, identity.key, identity.key.count)
        }
    }

    /// libcurl takes the name for TLS from the URL, so it gets a URL with that name, and is sent to the real address.
    /// Returns the list that says so, which must outlive the handle.
    func configureServerName(for hop: Hop) throws(ClientError) -> CurlList? {
        guard let name = hop.tls.serverName else { return nil }
        guard let named = hop.address.replacingHost(with: name) else { throw .badRequest(part: "the server name") }
        let route = CurlList(["::\(hop.address.host):\(hop.address.port)"])
        set(CURLOPT_URL, named.text)
        curl_easy_set_pointer(handle, CURLOPT_CONNECT_TO, route.first)
        // `no_proxy` would be matched against the name, and not the address.
        set(CURLOPT_PROXY, "")
        return route
    }

    static func headerLines(for hop: Hop) -> [String] {
        let request = hop.request
        var headers = request.headers
        if hop.tls.serverName != nil { headers["Host"] = headers["Host"] ?? hop.address.authority }
        headers["Cookie"] = nil
        for framing in ["Content-Length", "Transfer-Encoding", "Expect"] { headers[framing] = nil }
        if case .bearer(let token) = request.authorization { headers["Authorization"] = "Bearer \(token)" }
        // To libcurl "Name;" is an empty header, and "Name:" removes one of its own.
        return headers.fields.map { $0.value.isEmpty ? "\($0.name);" : "\($0.name): \($0.value)" } + ["Expect:"]
    }

    private func configureConnection(for request: ClientRequest) {
        set(CURLOPT_CONNECT_ONLY, request.connectsOnly)
        if let path = request.socketPath { set(CURLOPT_UNIX_SOCKET_PATH, path) }
        if request.isSentOnce { set(CURLOPT_FRESH_CONNECT, true) }
        guard request.wantsCertificateExpiry || request.connectsOnly else { return }
        set(CURLOPT_CERTINFO, request.wantsCertificateExpiry)
        set(CURLOPT_FRESH_CONNECT, true)
        set(CURLOPT_FORBID_REUSE, true)
        set(CURLOPT_SSL_SESSIONID_CACHE, false)
    }

    private func configureMessage(for request: ClientRequest) {
        // An empty name starts the cookie engine without a file.
        set(CURLOPT_COOKIEFILE, "")
        // As an option, it shares one header with the cookies that redirects have set.
        let cookies = request.headers.values(of: "Cookie")
        if !cookies.isEmpty { set(CURLOPT_COOKIE, cookies.joined(separator: "; ")) }
        if case .basic(let username, let password) = request.authorization {
            set(CURLOPT_USERNAME, username)
            set(CURLOPT_PASSWORD, password)
            if request.allowsDigest { curl_easy_allow_digest(handle) }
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
