/// What a column's name suggests of its cells. It decides only where they do not.
package struct ColumnName {
    private static let versions = words("version ver release firmware")
    private static let codes = words(
        "id uid uuid pid key code zip postcode plz phone account iban sku isbn ean serial port no nr ref reference")
    private static let times = words(
        "x t ts time timestamp epoch date datetime day at when created updated datum zeit fecha jour tag")
    private static let steps = words("year quarter month week hour minute second seconds step index jahr monat woche")
    private static let things = words(
        """
        name label series metric host hostname instance server node service device sensor room shop store branch \
        site location region country city team product channel queue job symbol ticker
        """)
    private static let remarks = words("note notes comment remark message detail details reason cause description")
    private static let amounts = words(
        """
        amount total revenue sales income profit spend spent cost costs paid owed debit credit quantity qty units count \
        sold orders hours betrag umsatz kosten menge anzahl montant importe
        """)
    private static let measures = words("currency unit uom währung einheit devise moneda")
    private static let bounds = words("le bucket bound bin")

    private let words: [String]

    /// Splits `shopID`, `shop_id` and `Shop ID (old)` alike.
    package init(_ name: String) {
        var words = [""]
        var previous: Character = " "
        for letter in name.prefix(100).prefix(while: { $0 != "(" && $0 != "[" }) {
            if !letter.isLetter || letter.isUppercase && previous.isLowercase { words.append("") }
            if letter.isLetter { words[words.count - 1] += letter.lowercased() }
            previous = letter
        }
        self.words = words.filter { !$0.isEmpty }
    }

    var isVersion: Bool { ends(in: Self.versions) }

    /// Its numbers name things rather than count them.
    package var isCode: Bool {
        isVersion || ends(in: Self.codes) && !words.contains("per") || words.count > 1 && words.last == "number"
    }

    package var isTime: Bool { ends(in: Self.times) || words.contains(where: ["timestamp", "epoch", "date"].contains) }

    /// Its greatest number is the present, or it has no name.
    package var isSequence: Bool { words.isEmpty || isTime || ends(in: Self.steps) }

    /// It says whose figure a row is.
    package var isOwner: Bool {
        ends(in: Self.things) || isCode && words.dropLast().last.map(Self.things.contains) == true
    }

    /// Its figures are known to add up, as prices, balances and readings do not.
    package var isAmount: Bool {
        ends(in: Self.amounts) && !words.contains(where: ["per", "unit", "running"].contains)
    }

    /// It says what the figures of its row are counted in.
    package var isMeasure: Bool { ends(in: Self.measures) }

    package var isRemark: Bool { ends(in: Self.remarks) }

    var isBound: Bool { ends(in: Self.bounds) }

    private func ends(in set: Set<String>) -> Bool { words.last.map(set.contains) == true }

    private static func words(_ list: String) -> Set<String> { Set(list.split(separator: " ").map(String.init)) }
}
