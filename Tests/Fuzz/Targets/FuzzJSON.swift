import VitrineJSON

func fuzzJSON(_ bytes: [UInt8]) throws -> Bool {
    let value: JSON
    do {
        value = try JSON(parsing: bytes)
    } catch {
        try expect(!"\(error)".isEmpty, "a refusal says why")
        return false
    }
    try expect(String(validating: bytes, as: UTF8.self) != nil, "only UTF-8 is accepted")
    try expect(!value.bytes.contains(0x0A), "the compact form is one line")
    for written in [value.text, value.prettyText] {
        let again = try? JSON(parsing: written)
        try expect(again == value && again?.hashValue == value.hashValue, "what is written reads back the same")
    }
    return true
}
