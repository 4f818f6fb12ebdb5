import CVitrineCurl

/// A client certificate and its key as PEM, known to be readable and to belong together.
struct ClientIdentity: Sendable {
    let certificate: [UInt8]
    let key: [UInt8]

    init(certificateFile: PEMFile, keyFile: PEMFile?) throws(ClientError) {
        certificate = try certificateFile.read()
        let chain = try Certificates(certificate, from: certificateFile)
        key = try keyFile?.read() ?? certificate
        let matches: Bool? = PEMFile.parse(key) { input in
            guard let parsed = PEM_read_bio_PrivateKey(input, nil, PEMFile.noPassword, nil) else { return nil }
            defer { EVP_PKEY_free(parsed) }
            return withExtendedLifetime(chain) { X509_check_private_key(chain.handles.first, parsed) == 1 }
        }
        let file = keyFile ?? certificateFile
        guard let matches else {
            let isEncrypted = key.firstRange(of: "ENCRYPTED".utf8) != nil
            if isEncrypted { throw file.failure("the key has a password; remove it with \"openssl pkey\"") }
            throw file.failure("it holds no private key in PEM format" + (keyFile == nil ? "; set \"client-key\"" : ""))
        }
        guard matches else {
            throw file.failure("the key does not belong to the certificate in \"client-certificate\"")
        }
    }
}
