import Glibc
import VitrineClient
import VitrineConfig
import VitrineRx
import VitrineSupport

/// `type: picture`: a camera or another private picture, a file, or a folder of them in turn.
struct PictureSource: WebOrFileSource {
    static let defaultInterval = Duration.seconds(10)

    let path: String?
    private let endpoint: Endpoint
    private let cadence: Cadence

    let traits = SourceTraits { ($0.holdsPicture, $0.isStored) = (true, false) }

    init(_ keys: ConfigKeys) {
        endpoint = Endpoint(
            keys, url: keys.required("url", unless: "path", .address, "A picture, or a camera's MJPEG stream."))
        path = keys.pathInPlaceOfURL("A picture, or a folder whose pictures are shown in turn.")
        cadence = Self.cadence(in: keys)
    }

    /// A picture is as old as its last change, so that a camera that has frozen goes stale.
    func fetch(in context: SourceContext) -> Single<Reading> {
        var request = endpoint.request(accepting: "image/*, */*;q=0.8", timeout: context.timeout)
        (request.followsRedirects, request.allowsDigest) = (false, true)
        var last: (version: String, since: Timestamp)?
        return context.firstPicture(at: request).flatMap { bytes in
            context.offload(size: bytes.count) { try Picture(bytes, called: "The reply") }
        }
        .map { picture in
            if last?.version != picture.version { last = (picture.version, context.now()) }
            return Reading(value: picture.json, time: last?.since)
        }
    }

    func updates(in context: SourceContext) -> Observable<Single<Reading>> {
        let (path, clock) = (path ?? "", context.services.clock)
        let pace = cadence.interval?.milliseconds
        let disk = DiskLane(loop: context.loop)
        let read = Single<Reading>.deferred {
            // The wall clock picks the slide, so all nodes agree and a restart goes on from there.
            let slide = pace.map { clock.now() / $0 } ?? 0
            return context.waitFor(
                disk.run { try Self.reading(at: path, slide: slide) }, through: context.services.gates.files)
        }
        let ticks = pace.map { pace in
            Observable<Int>.deferred {
                .timer(
                    .milliseconds(pace + pace / 20 - clock.now() % pace), period: .milliseconds(pace),
                    scheduler: clock.scheduler)
            }
        }
        return Observable.merge(context.occasionsToRead(path), ticks?.map { _ in } ?? .empty()).map {
            read
        }
    }

    /// A file is as old as it is written. In a folder, one that is no picture is passed over.
    private static func reading(at path: String, slide: Int) throws -> Reading {
        let name = String(path.split(separator: "/").last ?? "/")
        guard Files.status(path).map({ $0.st_mode & S_IFMT == S_IFDIR }) == true else {
            let file = try Files.readForViewers(path)
            return Reading(value: try Picture(file.bytes, called: name).json, time: file.modified)
        }
        let names = Files.names(in: path).filter { file in
            Picture.fileEndings.contains { file.lowercased().hasSuffix("." + $0) }
        }.sorted()
        var failure: (any Error)?
        for step in names.indices.prefix(10) {
            let file = names[(slide + step) % names.count]
            do {
                return Reading(value: try Picture(Files.readForViewers("\(path)/\(file)").bytes, called: file).json)
            } catch {
                failure = failure ?? error
            }
        }
        throw failure
            ?? SourceError("The folder \(name) has no JPEG, PNG, GIF, WebP or AVIF file that this server may read.")
    }
}
