import CVitrineCurl

/// The parsed certificates of one file, in order. They never change, and OpenSSL lets threads share them.
/// Parsing them is too slow for the loop, and the compiler takes no C pointer for `Sendable`.
final class Certificates: @unchecked Sendable {
    let handles: [OpaquePointer]

    init(_ bytes: [UInt8], from file: PEMFile) throws(ClientError) {
        let isWhole: Bool
        (handles, isWhole) = PEMFile.parse(bytes) { input in
            let all = Array(sequence(state: input) { PEM_read_bio_X509_AUX($0, nil, PEMFile.noPassword, nil) })
            return (all, ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE)
        }
        guard isWhole || bytes.isEmpty else { throw file.failure("a certificate in it is damaged") }
        guard !handles.isEmpty else { throw file.failure("it holds no certificate in PEM format") }
    }

    convenience init(in file: PEMFile) throws(ClientError) {
        try self.init(file.read(), from: file)
    }

    deinit {
        handles.forEach(X509_free)
    }
}
