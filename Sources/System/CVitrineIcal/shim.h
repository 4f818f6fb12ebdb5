#include <libical/ical.h>
#include <unicode/ucal.h>

#include "../on_demand.h"

#define ICAL_FUNCTIONS(F)                                                                                              \
    F(icalcomponent_free) F(icalcomponent_get_first_component) F(icalcomponent_get_first_property)                     \
    F(icalcomponent_get_next_component) F(icalcomponent_get_next_property) F(icalcomponent_isa)                        \
    F(icalcomponent_new_clone) F(icalparser_parse_string) F(icalproperty_get_parameter_as_string)                      \
    F(icalproperty_get_value) F(icalproperty_get_value_as_string) F(icalproperty_get_x_name)                           \
    F(icalrecur_iterator_free) F(icalrecur_iterator_new) F(icalrecur_iterator_next) F(icaltimezone_free)               \
    F(icaltimezone_get_utc_offset_of_utc_time) F(icaltimezone_new) F(icaltimezone_set_component)                       \
    F(icalvalue_get_datetime) F(icalvalue_get_duration) F(icalvalue_get_period) F(icalvalue_get_recur)                 \
    F(icalvalue_get_text) F(icalvalue_isa)

ON_DEMAND(LibIcal, "libical.so.3", ICAL_FUNCTIONS)

// ICU, which libical brings along, has the table of Windows's zones. Its symbols end in its version.
#define ICU_SYMBOL(function) ICU_SYMBOL_TEXT(function)
#define ICU_SYMBOL_TEXT(function) #function

// Gives the length of the name, or 0 if there is none.
static inline int32_t zone_for_windows_name(const uint16_t *name, int32_t length, uint16_t *zone, int32_t capacity) {
    void *library = dlopen("libical.so.3", RTLD_NOW);
    __typeof__(ucal_getTimeZoneIDForWindowsID) *find = dlsym(library, ICU_SYMBOL(ucal_getTimeZoneIDForWindowsID));
    UErrorCode status = U_ZERO_ERROR;
    int32_t found = library && find ? find(name, length, NULL, zone, capacity, &status) : 0;
    return U_SUCCESS(status) ? found : 0;
}
