import VitrineClient
import VitrineConfig
import VitrineJSON
import VitrineRx
import VitrineSupport

/// `type: weather`, from Open-Meteo.
struct WeatherSource: PolledJSONSource {
    static let defaultInterval = Duration.seconds(15 * 60)
    /// The free service allows 10,000 calls a day, and a request of ours counts as one and a half.
    private static let shortestInterval = Duration.seconds(5 * 60)

    private let endpoint: Endpoint
    private let units: WeatherUnits
    private let parameters: [(name: String, value: String)]

    var traits: SourceTraits {
        SourceTraits {
            ($0.units, $0.isOfPresent) = (units.byField, true)
            $0.credit = .init(
                text: "Weather data by Open-Meteo.com", url: "https://open-meteo.com/",
                licence: ("CC BY 4.0", "https://creativecommons.org/licenses/by/4.0/"))
        }
    }

    init(_ keys: ConfigKeys) {
        let place = [("latitude", 90.0, "North of the equator"), ("longitude", 180.0, "East of Greenwich")].map {
            key, limit, meaning in
            let degrees = ConfigValue<Double>.number.validated("it lies between -\(Int(limit)) and \(Int(limit))") {
                abs($0) <= limit
            }
            return (key, keys.required(key, degrees, "\(meaning), in degrees.").written(decimals: 4))
        }
        units =
            keys.optional("units", .choice(WeatherUnits.self), "metric, or imperial for °F, mph and inches.") ?? .metric
        let key = keys.optional("api-key", .secret, "The key of a paid plan, which commercial use needs.")
        let url = keys.optional("url", .address, "Another server with Open-Meteo's API.")
        endpoint = Endpoint(keys, url: url ?? "https://\(key == nil ? "api" : "customer-api").open-meteo.com")
        parameters = place + Forecast.parameters + units.parameters + (key.map { [("apikey", $0)] } ?? [])
        if url == nil, Self.cadence(in: keys).interval.map({ $0 < Self.shortestInterval }) == true {
            keys.reject(
                "every",
                "Open-Meteo limits calls and has news every 15m, so it must be at least \(Self.shortestInterval.written)"
            )
        }
    }

    func json(in context: SourceContext) -> Single<JSON> {
        let path = WebURL(endpoint.url)?.path.hasSuffix("/v1/forecast") == true ? "" : "v1/forecast"
        let query = parameters.map { "\($0)=\(PercentCoding.encode($1, keeping: ","))" }.joined(separator: "&")
        var request = endpoint.request(for: "\(path)?\(query)", timeout: context.timeout)
        request.sizeLimit = 256 << 10
        return context.client.send(request).flatMap { [units] response in
            guard response.isSuccess else { throw Self.failure(response, at: context.now()) }
            return context.offload { try Forecast(response.body, units: units).json }
        }
    }

    /// Only its words tell whether a minute's allowance is used up, or an hour's or a day's.
    private static func failure(_ response: ClientResponse, at now: Timestamp) -> SourceError {
        let usual = response.failure(at: now)
        let reason = (try? JSON(parsing: Array(response.body.prefix(2000))))?["reason"]?.string
        let pause = Duration.seconds(
            reason?.contains("Hourly") == true || reason?.contains("Daily") == true ? 3600 : 60)
        return SourceError(
            reason.map { "Open-Meteo says: \($0)" } ?? usual.description,
            retryAfter: usual.retryAfter ?? (response.status == 429 ? pause : nil))
    }
}

enum WeatherUnits: String, CaseIterable, Sendable {
    case metric, imperial

    var temperature: String { self == .metric ? "°C" : "°F" }
    var wind: String { self == .metric ? "km/h" : "mph" }
    var precipitation: String { self == .metric ? "mm" : "in" }

    fileprivate var parameters: [(String, String)] {
        self == .metric
            ? [] : [("temperature_unit", "fahrenheit"), ("wind_speed_unit", "mph"), ("precipitation_unit", "inch")]
    }

    fileprivate var byField: [String: String] {
        let temperatures = ["value", "temperature", "feelsLike", "min", "max"].map { ($0, temperature) }
        return Dictionary(
            temperatures + [("wind", wind), ("precipitation", precipitation), ("humidity", "%"), ("chance", "%")]
        ) { $1 }
    }
}
