import VitrineFormats
import VitrineJSON

extension NumberFormat {
    private static let symbols = ["percent": "%", "percentunit": "%", "milliseconds": "ms", "seconds": "s"]

    /// A figure for a message, where no browser writes it. It is not scaled, and is rounded only where it is endless.
    package func plainText(of value: JSON) -> String {
        guard var number = value.double else { return value.displayText }
        if unit == "percentunit" { number *= 100 }
        let needed = sequence(first: abs(number)) { $0 * 10 }.prefix(20).count { $0 < 1000 }
        let figure = number.written(decimals: number.writtenDecimals ?? needed, grouping: ",")
        let sign = unit.flatMap { ["short", "none"].contains($0) ? nil : Self.symbols[$0] ?? $0 }
        let parts = isUnitFirst ? [sign, figure] : [figure, sign.map { $0 == "%" ? $0 : " " + $0 }]
        return ([prefix] + parts + [suffix]).compactMap(\.self).joined()
    }
}
