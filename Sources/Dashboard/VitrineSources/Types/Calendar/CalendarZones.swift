import CVitrineIcal
import VitrineFormats
import VitrineSupport

/// Finds the zones that one calendar names.
final class CalendarZones {
    let wall: Zone
    /// That of Google's calendars, whose times repeat in it though they may be written in UTC.
    private(set) var usual: (any ZoneOffsets)?
    private let defined: [String: IcalComponent]
    private var found: [String: (any ZoneOffsets)?] = [:]

    init(of calendar: IcalComponent, wallZone: Zone) {
        let zones = calendar.children(ICAL_VTIMEZONE_COMPONENT).map {
            ($0[ICAL_TZID_PROPERTY].first?.text.stripped ?? "", $0)
        }
        (wall, defined) = (wallZone, Dictionary(zones) { first, _ in first })
        usual = calendar.extra("X-WR-TIMEZONE").flatMap { self[$0.stripped] }
    }

    /// The system's rules come first, since a file often has only those of the years around its making.
    subscript(name: String) -> (any ZoneOffsets)? {
        if let known = found[name] { return known }
        // As in /mozilla.org/20050126_1/Europe/Berlin.
        let parts = name.split(separator: "/")
        let ends = (1...3).reversed().map { parts.suffix($0).joined(separator: "/") }
        let zone: (any ZoneOffsets)? =
            ends.lazy.compactMap(Zone.init(named:)).first ?? defined[name].flatMap(DefinedZone.init)
            ?? Self.zone(onWindows: name)
        found[name] = .some(zone)
        return zone
    }

    /// `unnamed` is the zone of a time that has none, or an unknown one.
    func time(_ time: icaltimetype?, of property: IcalProperty, unnamed: (any ZoneOffsets)? = nil) -> CalendarTime? {
        guard let time, let clock = time.clock else { return nil }
        guard time.is_date == 0 else { return CalendarTime(clock: clock, isDate: true, zone: wall) }
        // libical gives a zone only to what ends in Z.
        guard time.zone == nil else {
            let zone = usual ?? Zone.utc
            return CalendarTime(clock: clock + zone.offset(at: clock), isDate: false, zone: zone, given: clock)
        }
        let zone = property.parameter("TZID").flatMap { self[$0] } ?? unnamed ?? usual ?? wall
        return CalendarTime(clock: clock, isDate: false, zone: zone)
    }

    private static func zone(onWindows name: String) -> Zone? {
        var zone = [UInt16](repeating: 0, count: 64)
        let count = zone_for_windows_name(Array(name.utf16), Int32(clamping: name.utf16.count), &zone, 64)
        return Zone(named: String(decoding: zone.prefix(Int(count)), as: UTF16.self))
    }
}

/// A zone that the file spells out.
private final class DefinedZone: ZoneOffsets {
    private let lib: LibIcal
    private let handle: OpaquePointer?

    /// libical works out every change since the zone's first, so one with more than a few in a year is refused.
    init?(_ component: IcalComponent) {
        let observances = component.children(ICAL_ANY_COMPONENT)
        let rules = observances.flatMap { $0[ICAL_RRULE_PROPERTY].map(\.text) }
        let isYearly = { (rule: String) in rule.contains("FREQ=YEARLY") && rule.count { $0 == "," } < 8 }
        guard !observances.isEmpty, rules.count <= 200, rules.allSatisfy(isYearly) else { return nil }
        (lib, handle) = (component.lib, component.lib.icaltimezone_new())
        _ = lib.icaltimezone_set_component(handle, lib.icalcomponent_new_clone(component.handle))
    }

    deinit { lib.icaltimezone_free(handle, 1) }

    func offset(at time: Timestamp) -> Int {
        var utc = icaltimetype(clock: time)
        return Int(lib.icaltimezone_get_utc_offset_of_utc_time(handle, &utc, nil)) * 1000
    }
}
