import VitrineConfig
import VitrineSupport

/// The language of a wall's pages, and the country whose habits its numbers and dates follow.
package struct WallLocale: Equatable, Sendable {
    /// Those that `Public/locales` has words for, and English.
    package static let translated = ["en", "de", "es", "fr", "ja", "zh"]

    /// ISO 639-1, and Filipino, which has no code of two letters.
    private static let languages = codes(
        """
        aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el en
        eo es et eu fa ff fi fil fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu
        ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na
        nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so
        sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
        """)
    /// By CLDR's week data, in which other weeks start on Monday. A language stands for the country that speaks it most.
    private static let sundayFirst = codes(
        """
        AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN IS JM JP KE KH KR LA MH MM MO MT MX MZ NI NP PA PE
        PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW
        aa af am as bn ch cr dz en fil gn gu he hi id ik is iu ja jv ki km kn ko ks lo mh ml mr mt my nd ne nr nv oj om
        or pa pt qu sa sd sm sn ss st su ta te th ti tl tn ts ur ve xh zu
        """)
    private static let saturdayFirst = codes("AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY ae ar fa ps")
    private static let mistakes = ["jp": "ja", "cn": "zh", "sp": "es", "dk": "da", "cz": "cs", "gr": "el", "ua": "uk"]

    /// As BCP 47 writes it, such as `de-CH`.
    package let tag: String
    package let language: String
    private let region: String?

    /// From 0 for Sunday.
    package var firstWeekday: Int {
        let place = region ?? language
        if ["MV", "dv"].contains(place) { return 5 }
        return Self.sundayFirst.contains(place) ? 0 : Self.saturdayFirst.contains(place) ? 6 : 1
    }

    /// It takes POSIX's `de_CH.UTF-8` too.
    init(_ text: String) throws(ConfigFault) {
        let form = /([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?(?:\.utf-?8)?/
        guard let (_, code, script, country) = text.stripped.lowercased().wholeMatch(of: form)?.output else {
            throw ConfigFault("expected a language's code, alone or with a country's, such as de, fr or en-GB")
        }
        (language, region) = (String(code), country?.uppercased())
        guard Self.languages.contains(language) else {
            let advice = Self.mistakes[language].map { "did you mean \($0)?" }
            throw ConfigFault("no language has that code; " + (advice ?? "try \(Suggestion.list(Self.translated))"))
        }
        // A browser would take it, and write American dates.
        guard region != "UK" else { throw ConfigFault("the code of the United Kingdom is GB") }
        tag = [language, script?.capitalised, region].compactMap(\.self)
            .joined(separator: "-")
    }

    private static func codes(_ text: String) -> Set<String> {
        Set(text.split(whereSeparator: \.isWhitespace).map(String.init))
    }
}

extension ConfigValue where Value == WallLocale? {
    /// Nil is only the stand-in.
    package static var locale: Self { ConfigValue<String>.text.map(placeholder: nil) { try WallLocale($0) } }
}
