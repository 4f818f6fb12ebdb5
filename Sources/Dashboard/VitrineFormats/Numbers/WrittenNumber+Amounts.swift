import VitrineSupport

extension WrittenNumber {
    private static let currencies = Set(
        """
        USD EUR GBP CHF JPY CNY CAD AUD NZD SEK NOK DKK PLN CZK HUF RON BGN TRY RUB UAH INR BRL MXN ZAR SGD HKD KRW \
        ILS AED US$ R$ A$ C$ CA$ AU$ NZ$ HK$ S$ MX$ kr kr. Fr. Rs Rs. zł Kč Ft lei руб. 円 元
        """.split(separator: " "))
    private static let measures = Set(
        """
        ns µs us ms s sec min h d B kB KB MB GB TB KiB MiB GiB TiB mg g kg t lb mm cm m km mi ml l L °C °F ° W kW MW \
        Wh kWh MWh V Hz hPa ppm dB dBm rpm km/h mph Mbps
        """.split(separator: " "))

    /// Also reads what banks and meters write: `+ £5.00`, `USD 12.50`, `1.200,00 EUR`, `21.5 °C`.
    init?(amount cell: String) {
        guard cell.utf8.count <= 64, cell.utf8.contains(where: { $0.isDigit || $0 == 0xEF }) else { return nil }
        // No currency has more than three letters, which spares most text the rest.
        guard cell.utf8.prefix(while: \.isLetter).count <= 3 else { return nil }
        var rest = cell.stripped[...]
        if let number = WrittenNumber(String(rest)) {
            self = number
            return
        }
        let sign = rest.prefix(1).filter("+-−–".contains)
        rest = rest.dropFirst(sign.count).drop(while: \.isWhitespace)
        let before = rest.prefix { !$0.isNumber && !$0.isWhitespace && !"+-−(".contains($0) }
        let after = rest[(rest.lastIndex { $0.isNumber || $0 == ")" }.map(rest.index(after:)) ?? rest.endIndex)...]
        var unit = ""
        if Self.currencies.contains(before) {
            (unit, rest) = (String(before), rest.dropFirst(before.count))
        } else if Self.currencies.contains(after.stripped[...]) || Self.measures.contains(after.stripped[...]) {
            (unit, rest) = (after.stripped, rest.dropLast(after.count))
        }
        self.init(sign.replacing("–", with: "-") + rest.stripped)
        if !unit.isEmpty { (self.unit, isUnitFirst) = (unit, unit == before) }
    }
}
