import VitrineConfig

/// The keys that describe a Prometheus server, whatever it is asked.
package struct PrometheusServer {
    let endpoint: Endpoint
    /// In seconds: the time between two samples of one series.
    let scrape: Int

    package init(_ keys: ConfigKeys) {
        endpoint = Endpoint(keys, url: keys.required("url", .address, "The server's address."))
        scrape =
            keys.optional("scrape-interval", .queryLength, "How often Prometheus takes samples. The default is 15s.")?
            .wholeSeconds ?? 15
    }

    /// The one of `servers` that `server` names, or else the source's own.
    static func chosen(by keys: ConfigKeys) -> PrometheusServer {
        let own = PrometheusServer(keys)
        let others = keys.optional("servers", .map(of: .section(PrometheusServer.init)), "Other servers, by name.")
        let name = keys.optional("server", .text.takingVariables(.fixed), "Which of them to ask, as a variable says.")
        if name != nil, !keys.has("servers") { keys.reject("server", "it needs \"servers\" beside it") }
        return others?.first { $0.name == name }?.value ?? own
    }
}

extension ConfigValue where Value == Duration {
    static var queryLength: Self { duration(in: Duration.seconds(1) ... .seconds(3650 * 86_400)) }

    /// A variable's stand-in is long enough for any range.
    static var queryStep: Self { queryLength.takingVariables(.plain, standIn: .seconds(86_400)) }
}

extension Duration {
    /// Rounded up.
    var wholeSeconds: Int { (milliseconds + 999) / 1000 }
}
