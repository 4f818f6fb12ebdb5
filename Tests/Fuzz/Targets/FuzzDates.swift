import VitrineFormats

func fuzzDates(_ bytes: [UInt8]) throws -> Bool {
    let anyTime = bytes.prefix(8).reduce(0) { $0 << 8 | Int($1) }
    try expect(DateText.iso(anyTime).hasSuffix("Z"), "any time can be written")

    guard let time = DateText.milliseconds(parsing: bytes.asText) else { return false }
    let written = DateText.iso(time)
    // A zone can move a time just out of the years 1000 to 9999, which are all that is read.
    guard !written.hasPrefix("0999"), !written.hasPrefix("9999") else { return false }
    try expect(DateText.milliseconds(parsing: written) == time, "what is written reads back the same")
    return true
}
