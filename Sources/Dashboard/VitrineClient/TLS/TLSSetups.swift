import VitrineLoop
import VitrineRx

/// What a hop's handshake needs from our own files.
final class TLSSetup: Sendable {
    /// Tells this setup from every other, also from an earlier reading of the same files.
    let id = UInt64.random(in: 0 ... .max)
    /// Nil if the server is not verified.
    let authorities: AuthorityStore?
    let identity: ClientIdentity?

    fileprivate init(authorities: AuthorityStore?, identity: ClientIdentity?) {
        self.authorities = authorities
        self.identity = identity
    }
}

/// Reads each hop's certificate files off the loop, and again only when they have changed.
final class TLSSetups {
    private struct Files: Hashable, Sendable {
        let verifies: Bool
        let authorities: PEMFile?
        let certificate: PEMFile?
        let key: PEMFile?
    }

    private let system: SystemAuthorities
    private let workers: any Offloading
    private lazy var folders = system.folders
    private let bundles = FileCache<PEMFile, Certificates>()
    private let setups = FileCache<Files, TLSSetup>()

    init(system: SystemAuthorities, workers: any Offloading) {
        self.system = system
        self.workers = workers
    }

    func setup(for tls: TLSOptions, trusting authorityFile: String?) -> Single<TLSSetup> {
        let files = Files(
            verifies: tls.verifies,
            authorities: tls.verifies ? authorityFile.map { PEMFile(path: $0, name: "ca") } : nil,
            certificate: tls.clientCertificateFile.map { PEMFile(path: $0, name: "client-certificate") },
            key: tls.clientKeyFile.map { PEMFile(path: $0, name: "client-key") })
        let bundleFiles = files.verifies ? [system.bundle, files.authorities].compactMap { $0 } : []
        let paths =
            (bundleFiles + [files.certificate, files.key].compactMap { $0 }).map(\.path)
            + (folders ?? "").split(separator: ":").map(String.init)

        return setups.value(for: files, from: paths) {
            Single.zip(bundleFiles.map(certificates)).flatMap { [workers, folders] trusted in
                workers.offload {
                    TLSSetup(
                        authorities: files.verifies ? AuthorityStore(trusted, folders: folders) : nil,
                        identity: try files.certificate.map {
                            try ClientIdentity(certificateFile: $0, keyFile: files.key)
                        })
                }
            }
        }
    }

    private func certificates(in file: PEMFile) -> Single<Certificates> {
        bundles.value(for: file, from: [file.path]) { workers.offload { try Certificates(in: file) } }
    }
}
