import VitrineConfig
import VitrineSupport

/// Grafana's units, as Vitrine's.
enum Units {
    private static let same = Set(
        """
        none short percent percentunit bytes binBps decbytes decbits Bps bps pps hertz reqps iops opm dtdurations \
        dateTimeAsIso dateTimeFromNow celsius rotrpm bool bool_yes_no
        """.split(separator: " ").map(String.init))

    private static let renamed = table(
        """
        s=seconds ms=milliseconds dtdurationms=milliseconds dthms=seconds dtdhms=seconds clocks=seconds \
        clockms=milliseconds timeticks=cs locale=none string=none sci=none sishort=short bool_on_off=bool \
        dateTimeAsUS=dateTimeAsIso dateTimeAsLocal=dateTimeAsIso dateTimeAsSystem=dateTimeAsIso \
        dateTimeAsIsoNoDateIfToday=dateTimeAsIso dateTimeAsUSNoDateIfToday=dateTimeAsIso \
        dateTimeAsLocalNoDateIfToday=dateTimeAsIso
        """)

    /// Counted in thousands, as `short` is.
    private static let rates = table(
        "ops=ops/s eps=evt/s cps=c/s rps=rd/s wps=wr/s mps=msg/s recps=rec/s rowsps=rows/s cpm=c/min reqpm=req/min rpm=rd/min wpm=wr/min epm=evt/min mpm=msg/min"
    )

    /// These keep their size, where Grafana would go on to the next multiple.
    private static let symbols = table(
        """
        ns=ns µs=µs m=min h=h d=d bits=b binbps=b/s kbytes=KiB mbytes=MiB gbytes=GiB tbytes=TiB deckbytes=kB \
        decmbytes=MB decgbytes=GB dectbytes=TB KBs=kB/s MBs=MB/s GBs=GB/s KiBs=KiB/s MiBs=MiB/s GiBs=GiB/s \
        Kbits=kb/s Mbits=Mb/s Gbits=Gb/s Kibits=Kib/s Mibits=Mib/s fahrenheit=°F kelvin=K humidity=%H watt=W \
        kwatt=kW mwatt=mW megwatt=MW watth=Wh kwatth=kWh joule=J amp=A mamp=mA volt=V mvolt=mV kvolt=kV voltamp=VA \
        ohm=Ω dBm=dBm dB=dB ppm=ppm lux=lx degree=° pressurehpa=hPa pressurembar=mbar pressurebar=bar \
        pressurekpa=kPa pressurepsi=psi lengthmm=mm lengthm=m lengthkm=km velocityms=m/s velocitykmh=km/h \
        massg=g masskg=kg litre=L m3=m³ rothz=Hz rotkhz=kHz rotmhz=MHz rotghz=GHz
        """)

    /// With `unit`, and perhaps `prefix` or `suffix`. One that Grafana does not know either follows the figure as it is.
    static func keys(for unit: String) -> DraftKeys {
        let parts = unit.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
        switch (parts[0], parts.count > 1 ? parts[1] : nil) {
        case ("prefix", let text?): return ["unit": "none", "prefix": text]
        case ("currency", let sign?): return ["unit": "short", "prefix": sign]
        case ("count", let text?): return ["unit": "short", "suffix": " " + text]
        case ("suffix", let text?), ("si", let text?): return ["unit": "none", "suffix": " " + text.stripped]
        case ("time", _?): return ["unit": "dateTimeAsIso"]
        default: break
        }
        if let rate = rates[unit] { return ["unit": "short", "suffix": " " + rate] }
        if unit.hasPrefix("currency"), unit.count == 11 { return ["unit": String(unit.suffix(3))] }
        if let known = same.contains(unit) ? unit : renamed[unit] ?? symbols[unit] { return ["unit": known] }
        return ["unit": "none", "suffix": " " + unit]
    }

    private static func table(_ pairs: String) -> [String: String] {
        Dictionary(
            uniqueKeysWithValues: pairs.split(separator: " ").map { $0.split(separator: "=") }.map {
                ("\($0[0])", "\($0[1])")
            })
    }
}
