import VitrineConfig
import VitrineHTTP
import VitrineSources
import VitrineSupport

/// The pictures and the style sheet that a configuration names, as they were when they were read.
package struct OwnFiles: Sendable {
    /// Every viewer loads them, and the server keeps them in memory.
    private static let sizeLimit = 2 << 20
    private static let iconSignature: [UInt8] = [0, 0, 1, 0]

    /// By ``ServedFile/name``.
    private(set) var files: [String: StaticFile] = [:]
    private(set) var snapshot = FileSnapshot()
    private var problems: [ConfigProblem] = []

    /// It blocks.
    package init(_ wanted: [ServedFile] = []) {
        for file in wanted where files[file.name] == nil {
            snapshot.add(file.path)
            do {
                files[file.name] = try Self.read(file)
            } catch {
                problems.append(file.problem(error.description))
            }
        }
    }

    /// Throws what is wrong with any of them, as faults of the configuration with that name.
    package func checked(for configuration: String) throws(ConfigErrors) -> OwnFiles {
        guard problems.isEmpty else {
            throw ConfigErrors(file: configuration, problems: problems.uniqued().sorted { $0.position < $1.position })
        }
        return self
    }

    private static func read(_ file: ServedFile) throws(ConfigFault) -> StaticFile {
        let bytes: [UInt8]
        do {
            bytes = try Files.read(file.path).bytes
        } catch {
            throw ConfigFault("cannot be read: \(error)")
        }
        guard bytes.count <= sizeLimit else { throw ConfigFault("is larger than \(sizeLimit.bytesInWords)") }
        if let type = Picture.type(of: bytes) ?? (bytes.starts(with: iconSignature) ? "image/x-icon" : nil) {
            guard file.kind == .picture else { throw ConfigFault("is a picture, and not a style sheet") }
            return StaticFile(bytes: bytes, contentType: type)
        }
        let text = TextEncoding.decode(bytes)
        guard file.kind == .picture else { return StaticFile(path: file.name, bytes: Array(text.utf8)) }
        guard text.contains("<svg"), !text.looksLikeHTML else {
            throw ConfigFault(bytes.isEmpty ? "is empty" : "is not an SVG, PNG, JPEG, GIF, WebP, AVIF or ICO picture")
        }
        guard text.contains("</svg>") || text.stripped.hasSuffix("/>") && text.count(where: { $0 == "<" }) == 1 else {
            throw ConfigFault("is cut short: it has no </svg>")
        }
        // As in one that was copied out of a web page. A browser would draw nothing.
        guard text.contains("http://www.w3.org/2000/svg") else {
            throw ConfigFault("needs xmlns=\"http://www.w3.org/2000/svg\" in its <svg> tag")
        }
        return StaticFile(bytes: bytes, contentType: "image/svg+xml")
    }
}
