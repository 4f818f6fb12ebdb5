import CVitrineIcal
import VitrineFormats
import VitrineSupport

/// A part of a file that libical has parsed. It is good for as long as its ``CalendarFile`` lives.
struct IcalComponent {
    static let library: LibIcal? = {
        var functions = LibIcal()
        return load_LibIcal(&functions) ? functions : nil
    }()

    let lib: LibIcal
    let handle: OpaquePointer

    func children(_ kind: icalcomponent_kind) -> [IcalComponent] {
        guard let first = lib.icalcomponent_get_first_component(handle, kind) else { return [] }
        return sequence(first: first) { _ in lib.icalcomponent_get_next_component(handle, kind) }.map {
            Self(lib: lib, handle: $0)
        }
    }

    subscript(kind: icalproperty_kind) -> [IcalProperty] {
        guard let first = lib.icalcomponent_get_first_property(handle, kind) else { return [] }
        return sequence(first: first) { _ in lib.icalcomponent_get_next_property(handle, kind) }
            .map { IcalProperty(lib: lib, handle: $0) }
    }

    /// Of a property such as `X-WR-CALNAME`.
    func extra(_ name: String) -> String? {
        self[ICAL_X_PROPERTY].first { lib.icalproperty_get_x_name($0.handle).map { String(cString: $0) } == name }?.text
    }
}

struct IcalProperty {
    let lib: LibIcal
    let handle: OpaquePointer

    private var value: OpaquePointer? { lib.icalproperty_get_value(handle) }
    private var kind: icalvalue_kind { lib.icalvalue_isa(value) }

    var text: String {
        guard kind != ICAL_TEXT_VALUE else { return lib.icalvalue_get_text(value).map { String(cString: $0) } ?? "" }
        return lib.icalproperty_get_value_as_string(handle).map { String(cString: $0) }?.replacing("\\,", with: ",")
            ?? ""
    }

    /// A date or a time, or the start of a period.
    var time: icaltimetype? {
        [ICAL_DATE_VALUE, ICAL_DATETIME_VALUE].contains(kind) ? lib.icalvalue_get_datetime(value) : period?.start
    }

    var period: icalperiodtype? { kind == ICAL_PERIOD_VALUE ? lib.icalvalue_get_period(value) : nil }
    var duration: icaldurationtype? { kind == ICAL_DURATION_VALUE ? lib.icalvalue_get_duration(value) : nil }
    var rule: icalrecurrencetype? { kind == ICAL_RECUR_VALUE ? lib.icalvalue_get_recur(value) : nil }

    func parameter(_ name: String) -> String? {
        lib.icalproperty_get_parameter_as_string(handle, name).map {
            String(cString: $0).replacing("\"", with: "").stripped
        }
    }
}

extension icaltimetype {
    /// What its clock shows, as if in UTC. Nil if there is no such day.
    var clock: Timestamp? {
        let seconds = is_date == 0 ? (Int(hour) * 60 + Int(minute)) * 60 + Int(second) : 0
        return CalendarDay(year: Int(year), month: Int(month), day: Int(day)).map { $0.start + seconds * 1000 }
    }

    /// One in no zone.
    init(clock: Timestamp) {
        self.init()
        let date = CalendarDay(containing: clock)
        let (parts, seconds) = (date.parts, Int32((clock - date.start) / 1000))
        (year, month, day) = (Int32(clamping: parts.year), Int32(parts.month), Int32(parts.day))
        (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}
