import CVitrineQR

/// Text as a QR code, through libqrencode.
struct QRCode: Encodable, Equatable {
    private static let library: LibQR? = {
        var functions = LibQR()
        return load_LibQR(&functions) ? functions : nil
    }()

    /// From the top, with 1 for a dark module and 0 for a light one. The margin is the page's to add.
    let rows: [String]

    /// Nil if the library is missing, or the text is too long.
    init?(_ text: String) {
        guard let library = Self.library, let code = library.QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) else {
            return nil
        }
        defer { library.QRcode_free(code) }
        let width = Int(code.pointee.width)
        rows = (0..<width).map { row in
            String((0..<width).map { code.pointee.data[row * width + $0] & 1 == 1 ? "1" : "0" })
        }
    }
}
