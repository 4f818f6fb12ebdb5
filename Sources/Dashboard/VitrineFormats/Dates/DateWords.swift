/// The words that dates are written with, in lower case.
package enum DateWords {
    /// English, German, French, Spanish, Portuguese, Italian, Dutch, the Nordic languages, Polish and Russian.
    private static let months = [
        "january januar jänner janvier enero janeiro gennaio januari stycznia styczeń января январь",
        "february februar février fevrier febrero fevereiro febbraio februari lutego luty февраля февраль",
        "march märz maerz mrz mars marzo março maart mrt marts marca marzec марта",
        "april avril abril aprile kwietnia kwiecień апреля апрель",
        "may mai mayo maio maggio mei maj maja мая май",
        "june juni juin junio junho giugno czerwca czerwiec июня июнь",
        "july juli juillet julio julho luglio lipca lipiec июля июль",
        "august août aout agosto augustus augusti sierpnia sierpień августа",
        "september septembre septiembre setembro settembre września wrzesień сентября сентябрь",
        "october oktober octobre octubre outubro ottobre października октября октябрь",
        "november novembre noviembre novembro listopada ноября ноябрь",
        "december dezember décembre decembre diciembre dezembro dicembre desember grudnia grudzień декабря декабрь",
    ].map { $0.split(separator: " ") }

    private static let weekdays = """
        monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag samstag \
        sonntag lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado \
        domingo lunedì martedì mercoledì giovedì venerdì sabato domenica maandag dinsdag woensdag donderdag vrijdag \
        zaterdag zondag
        """.split(separator: " ")

    /// Words that add nothing, as in "3rd of May at" or "3 de maio às".
    static let fillers: Set = [
        "t", "st", "nd", "rd", "th", "er", "of", "at", "de", "del", "à", "às", "a", "las", "um", "om", "alle", "ore",
        "kl", "uhr", "h", "r", "г", "в", "年", "月", "日",
    ]

    /// Minutes ahead of UTC. A name that RFC 822 does not settle and that several zones share, such as IST, is absent.
    static let zones = [
        "z": 0, "ut": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 60, "bst": 60, "cet": 60, "mez": 60, "met": 60,
        "cest": 120, "mesz": 120, "mest": 120, "eet": 120, "sast": 120, "eest": 180, "msk": 180, "pkt": 300,
        "hkt": 480, "sgt": 480, "awst": 480, "jst": 540, "kst": 540, "acst": 570, "aest": 600, "acdt": 630,
        "aedt": 660, "nzst": 720, "nzdt": 780, "brt": -180, "adt": -180, "edt": -240, "est": -300, "cdt": -300,
        "cst": -360, "mdt": -360, "mst": -420, "pdt": -420, "pst": -480, "akdt": -480, "akst": -540, "hst": -600,
    ]

    /// Whether a word may stand before a date's first number.
    static func mayLead(_ word: String) -> Bool {
        word.count >= 2 && weekdays.contains { $0.hasPrefix(word) } || month(word) != nil
    }

    /// The month that a name or an abbreviation stands for, unless it could be either of two.
    package static func month(_ word: String) -> Int? {
        guard word.count >= 3 else { return nil }
        let matches = months.indices.filter { months[$0].contains { $0.hasPrefix(word) } }
        return matches.count == 1 ? matches[0] + 1 : nil
    }
}
