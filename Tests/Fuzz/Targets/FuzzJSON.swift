func fuzz(_ bytes: [UInt8]) {
    do {
        let value = try JSON(parsing: bytes)
        expect(String(validating: bytes, as: UTF8.self) != nil, "only UTF-8 is accepted")
        expect(!value.bytes.contains(0x0A), "the compact form is one line")
        for written in [value.text, value.prettyText] {
            let again = try? JSON(parsing: written)
            expect(again == value && again?.hashValue == value.hashValue, "what is written reads back the same")
        }
    } catch {
        expect(!"\(error)".isEmpty, "a refusal says why")
    }
}
