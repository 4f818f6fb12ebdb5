import VitrineClient
import VitrineConfig
import VitrineFormats
import VitrineRx
import VitrineSupport

/// `type: calendar`
struct CalendarSource: WebOrFileSource {
    static let defaultInterval = Duration.seconds(5 * 60)

    let path: String?
    private let endpoint: Endpoint
    private let isWebcal: Bool
    private let firstDay: CalendarDay?
    private let dayCount: Int

    let traits = SourceTraits { ($0.titleField, $0.isOfPresent) = ("title", true) }

    init(_ keys: ConfigKeys) {
        let schemes = ConfigValue<String>.url(schemes: ["https", "http", "webcal", "webcals"])
        let url = keys.required(
            "url", unless: "path", schemes.takingVariables(.url), "The address of an iCalendar file.")
        isWebcal = url.lowercased().hasPrefix("webcal:")
        endpoint = Endpoint(keys, url: url.lowercased().hasPrefix("webcal") ? "https" + url.drop { $0 != ":" } : url)
        path = keys.pathInPlaceOfURL("An iCalendar file, which is read again when it changes.")
        let day = ConfigValue<CalendarDay>.parsed(
            placeholder: CalendarDay(containing: 0), expecting: "a date such as 2026-03-04"
        ) {
            let parts = $0.split(separator: "-").map { Int($0) ?? 0 }
            return parts.count == 3 ? CalendarDay(year: parts[0], month: parts[1], day: parts[2]) : nil
        }
        firstDay = keys.optional("from", day, "The first day; today if unset.")
        dayCount = keys.optional("days", .integer(in: 1...3660), "How many days to look at; 14 if unset.") ?? 14
    }

    func fetch(in context: SourceContext) -> Single<Reading> {
        let request = endpoint.request(accepting: "text/calendar, */*;q=0.8", timeout: context.timeout)
        var plain = request
        plain.url = "http" + request.url.dropFirst("https".count)
        let (secure, local) = (context.download(request) { $0 }, context.download(plain) { $0 })
        // A calendar's address is its password, so only one on this machine is ever asked without TLS.
        let mayBePlain = isWebcal && WebURL(request.url)?.isLoopback == true
        return secure.catch { error in
            mayBePlain && error is ClientError ? local.catch { _ in .error(error) } : .error(error)
        }
        .flatMap { occurrences(in: $0.body, context: context) }
    }

    /// A file is read again on each quarter of an hour too, since in some zone a day begins then.
    func updates(in context: SourceContext) -> Observable<Single<Reading>> {
        let (path, clock) = (path ?? "", context.services.clock)
        let read = context.contents(of: path).flatMap { file in
            occurrences(in: file.bytes, context: context).map { reading in
                var dated = reading
                dated.time = file.modified
                return dated
            }
        }
        let quarter = 15 * 60_000
        let quarters = Observable<Int>.timer(
            .milliseconds(quarter - clock.now() % quarter + 100), period: .milliseconds(quarter),
            scheduler: clock.scheduler)
        return Observable.merge(context.occasionsToRead(path), quarters.map { _ in }).map { read }
    }

    private func occurrences(in bytes: [UInt8], context: SourceContext) -> Single<Reading> {
        let (now, wallZone) = (context.now(), context.zone)
        // A short file can have rules that take long.
        return context.offload(size: .max) { [firstDay, dayCount] in
            let zone = wallZone()
            let first = firstDay ?? zone.day(at: now)
            let window = zone.instant(showing: first.start)..<zone.instant(showing: first.adding(days: dayCount).start)
            return try Schedule(CalendarFile(bytes, wallZone: zone), in: window).reading()
        }
    }
}
