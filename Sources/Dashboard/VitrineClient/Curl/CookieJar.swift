import CVitrineCurl

/// The cookies that the hops of one exchange share. libcurl decides which of them go where.
final class CookieJar {
    let handle = curl_share_init()

    init() {
        curl_share_cookies(handle)
    }

    deinit {
        curl_share_cleanup(handle)
    }
}
