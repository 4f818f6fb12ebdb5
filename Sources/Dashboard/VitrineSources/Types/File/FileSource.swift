import VitrineConfig
import VitrineFormats
import VitrineRx

/// `type: file`
struct FileSource: StreamingSource {
    private let path: String
    private let format: FormatOptions
    private let cadence: Cadence?

    var traits: SourceTraits { SourceTraits { $0.columns = format.columns } }

    init(_ keys: ConfigKeys) {
        path = keys.required("path", .path, "The file to read.")
        format = FormatOptions(keys)
        cadence = keys.optional(
            "every", .cadence, "How often to read it even with no sign of change, as files in /sys need; or \"once\".")
    }

    func updates(in context: SourceContext) -> Observable<Single<Reading>> {
        let loop = context.services.loop
        let read = DiskLane(loop: loop).run { [self] in try self.read() }
        guard cadence != .once else { return read.map(Single.just).asObservable() }
        let ticks = cadence?.interval.map { Observable<Int>.interval(RxTimeInterval($0), scheduler: context.scheduler) }
        let changes = FileWatcher(loop: loop).occasionsToRead(path)
        return Observable.merge(changes, ticks?.map { _ in } ?? .empty()).map { read }
    }

    private func read() throws -> Reading {
        // Viewers see these errors, and have no business with the server's folders.
        let name = path.split(separator: "/").last ?? "/"
        do {
            let (bytes, modified) = try Files.read(path)
            // The kernel's files are always current, whatever their dates say.
            let isKernels = path.hasPrefix("/proc/") || path.hasPrefix("/sys/")
            return Reading(try Document(bytes, name: path).read(format), time: isKernels ? nil : modified)
        } catch let error as Files.Failure {
            throw SourceError("The file \(name) cannot be read: \(error).")
        }
    }
}
