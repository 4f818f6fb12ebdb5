import CVitrineCurl

/// Lines of text in the form that libcurl's options take.
final class CurlList {
    let first: UnsafeMutablePointer<curl_slist>?

    init(_ lines: [String]) {
        first = lines.reduce(nil) { curl_slist_append($0, $1) }
    }

    deinit {
        curl_slist_free_all(first)
    }
}
