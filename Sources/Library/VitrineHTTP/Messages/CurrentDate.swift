import Glibc

/// The `Date` field, which is written out once a second at most.
struct CurrentDate {
    private var last = (second: 0, text: "")

    mutating func text() -> String {
        let second = time(nil)
        if second != last.second { last = (second, httpDate(secondsSinceEpoch: second)) }
        return last.text
    }
}

/// A time as `Sun, 06 Nov 1994 08:49:37 GMT`. The process never leaves the C locale, so the names are English.
func httpDate(secondsSinceEpoch: Int) -> String {
    var seconds = secondsSinceEpoch
    var parts = tm()
    gmtime_r(&seconds, &parts)
    var text = [UInt8](repeating: 0, count: 40)
    let count = strftime(&text, text.count, "%a, %d %b %Y %H:%M:%S GMT", &parts)
    return text[..<count].text
}
