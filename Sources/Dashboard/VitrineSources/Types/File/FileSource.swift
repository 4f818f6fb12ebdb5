import VitrineConfig
import VitrineFormats
import VitrineLoop
import VitrineRx
import VitrineSupport

/// `type: file`
struct FileSource: StreamingSource {
    private let path: String
    private let format: FormatOptions
    private let cadence: Cadence?

    var traits: SourceTraits { SourceTraits { $0.columns = format.columns } }

    init(_ keys: ConfigKeys) {
        path = keys.required("path", .path.takingVariables(.fixed), "The file to read.")
        format = FormatOptions(keys)
        cadence = keys.optional(
            "every", .cadence, "How often to read it even with no sign of change, as files in /sys need; or \"once\".")
    }

    func updates(in context: SourceContext) -> Observable<Single<Reading>> {
        let read = context.contents(of: path).flatMap { [path, format] file in
            context.offload(size: file.bytes.count) {
                // The kernel's files are always current, whatever their dates say.
                let isKernels = path.hasPrefix("/proc/") || path.hasPrefix("/sys/")
                return Reading(try Document(file.bytes, name: path).read(format), time: isKernels ? nil : file.modified)
            }
        }
        guard cadence != .once else { return read.map(Single.just).asObservable() }
        let ticks = cadence?.interval.map(context.ticks)
        let changes = context.occasionsToRead(path)
        return Observable.merge(changes, ticks ?? .empty()).map { read }
    }
}
