/// Reads a date by taking out the time and its zone, and then making sense of what is left.
struct DateReader {
    private enum Token: Equatable {
        case digits(String)
        case word(String)
        case symbol(Character)

        var digits: String? {
            if case .digits(let digits) = self { digits } else { nil }
        }

        var word: String? {
            if case .word(let word) = self { word } else { nil }
        }
    }

    private var tokens: [Token] = []
    /// Where the time is being taken out.
    private var cursor = 0
    /// A feed's date field holds a date, however odd. A table's cell may as well hold a version or a ticket's name.
    private let isStrict: Bool

    init(_ text: String, isStrict: Bool) {
        self.isStrict = isStrict
        tokens.reserveCapacity(16)
        var (run, isWord) = ("", false)
        func endRun() {
            if !run.isEmpty { tokens.append(isWord ? .word(run.lowercased()) : .digits(run)) }
            run = ""
        }
        for character in text {
            let byte = character.asciiValue
            // A comment, such as "(Pacific Daylight Time)", ends the date.
            if byte == UInt8(ascii: "(") || byte == UInt8(ascii: "[") { break }
            let isLetter = byte?.isLetter ?? character.isLetter
            let isInRun = isLetter || byte?.isDigit == true
            if !isInRun || isLetter != isWord { endRun() }
            isWord = isLetter
            if isInRun {
                run.append(character)
            } else if byte.map({ $0 > 0x20 }) ?? !character.isWhitespace {
                tokens.append(.symbol(character))
            }
        }
        endRun()
        expandCompactForm()
    }

    mutating func date() -> WrittenDate? {
        // Web servers' logs join the year and the time with a colon.
        if let colon = tokens.firstIndex(of: .symbol(":")), colon > 0, tokens[colon - 1].digits?.count == 4 {
            tokens.remove(at: colon)
        }
        var (clock, offset): (Int?, Int?)
        if let colon = tokens.firstIndex(of: .symbol(":")), colon > 0 {
            cursor = colon - 1
            guard let time = takeClock(), let zone = takeZone() else { return nil }
            (clock, offset) = (time, zone.map { $0 * 60_000 })
        } else if let zone = tokens.last?.word, DateWords.zones[zone] == 0 {
            tokens.removeLast()
        }
        guard !isStrict || hasOnlyDateParts, var date = day(), DateOrder.allCases.contains(where: { date[$0] != nil })
        else { return nil }
        (date.clock, date.offset) = (clock, offset)
        return date
    }

    /// Rewrites `20250304T101500` with separators.
    private mutating func expandCompactForm() {
        func split(_ digits: String, _ widths: [Int], by separator: Character) -> [Token] {
            var rest = digits[...]
            let parts = widths.map { width in
                defer { rest = rest.dropFirst(width) }
                return [Token.digits(String(rest.prefix(width)))]
            }
            return Array(parts.joined(separator: [.symbol(separator)]))
        }
        guard let date = tokens.first?.digits, date.count == 8 else { return }
        if tokens.count > 2, tokens[1] == .word("t"), let time = tokens[2].digits, [4, 6].contains(time.count) {
            tokens[2...2] = split(time, Array(repeating: 2, count: time.count / 2), by: ":")[...]
        }
        tokens[0...0] = split(date, [4, 2, 2], by: "-")[...]
    }

    // MARK: The time

    private var current: Token? { cursor < tokens.count ? tokens[cursor] : nil }

    private mutating func take(_ expected: Token...) -> Bool {
        guard tokens[cursor...].starts(with: expected) else { return false }
        tokens.removeSubrange(cursor..<cursor + expected.count)
        return true
    }

    private mutating func takeDigits(after separator: Character? = nil) -> String? {
        let lead = separator.map { [Token.symbol($0)] } ?? []
        guard tokens[cursor...].starts(with: lead), let digits = tokens.dropFirst(cursor + lead.count).first?.digits
        else { return nil }
        tokens.removeSubrange(cursor...cursor + lead.count)
        return digits
    }

    /// Milliseconds since midnight.
    private mutating func takeClock() -> Int? {
        guard var hour = takeDigits().flatMap({ Int($0) }), let minute = takeDigits(after: ":").flatMap({ Int($0) }),
            let second = Int(takeDigits(after: ":") ?? "0")
        else { return nil }
        let fraction = Int(((takeDigits(after: ".") ?? takeDigits(after: ",") ?? "") + "000").prefix(3)) ?? 0
        for (letter, shift) in [("a", 0), ("p", 12)]
        where take(.word(letter + "m")) || take(.word(letter), .symbol("."), .word("m")) {
            if hour <= 12 { hour = hour % 12 + shift }
        }
        guard minute < 60, second <= 60, hour < 24 || (hour, minute, second) == (24, 0, 0) else { return nil }
        return ((hour * 60 + minute) * 60 + second) * 1000 + fraction
    }

    /// Minutes ahead of UTC, if any are given; nil if they are wrong. An offset outranks a name, as in "GMT+0200".
    private mutating func takeZone() -> Int?? {
        _ = take(.symbol("."))
        _ = take(.word("uhr"))
        let named = takeZoneName()
        let sign = take(.symbol("+")) ? 1 : take(.symbol("-")) || take(.symbol("−")) ? -1 : 0
        guard sign != 0 else { return .some(named) }
        guard let digits = takeDigits(), digits.count <= 4, let number = Int(digits),
            let extra = Int(takeDigits(after: ":") ?? "0"), extra < 60
        else { return nil }
        let (hours, minutes) = digits.count > 2 ? (number / 100, number % 100) : (number, extra)
        if let name = current?.word, DateWords.month(name) == nil { _ = take(.word(name)) }
        return hours <= 14 && minutes < 60 ? .some(sign * (hours * 60 + minutes)) : .none
    }

    private mutating func takeZoneName() -> Int? {
        guard let name = current?.word, let offset = DateWords.zones[name], take(.word(name)) else { return nil }
        return offset
    }

    // MARK: The day

    private var hasOnlyDateParts: Bool {
        tokens.first != .symbol("-")
            && tokens.prefix { $0.digits == nil }.compactMap(\.word).allSatisfy(DateWords.mayLead)
            && tokens.allSatisfy { if case .symbol(let symbol) = $0 { "-/.,'".contains(symbol) } else { true } }
    }

    private func day() -> WrittenDate? {
        let numbers = tokens.compactMap(\.digits)
        let values = numbers.compactMap { $0.count <= 4 ? Int($0) : nil }
        // Words before the first number may be a weekday in any language, even one spelt like a month ("mar").
        let later = tokens.drop { $0.digits == nil }.compactMap(\.word).filter { !DateWords.fillers.contains($0) }
        guard (2...3).contains(numbers.count), values.count == numbers.count, later.count < 2,
            later.allSatisfy({ DateWords.month($0) != nil })
        else { return nil }

        func day(year: Int, month: Int, day: Int) -> CalendarDay? {
            let century = numbers[year].count != 2 ? 0 : values[year] < 70 ? 2000 : 1900
            return CalendarDay(year: century + values[year], month: month, day: values[day])
        }
        func certain(_ day: CalendarDay?) -> WrittenDate { WrittenDate(dayFirst: day, monthFirst: day, yearFirst: day) }

        let isYearFirst = numbers[0].count == 4
        if values.count == 2 {
            return tokens.compactMap { $0.word.flatMap(DateWords.month) }.last.map { month in
                certain(isYearFirst ? day(year: 0, month: month, day: 1) : day(year: 1, month: month, day: 0))
            }
        }
        guard later.isEmpty else { return nil }
        let separators = tokens.drop { $0.digits == nil }.filter { $0.digits == nil }
        guard !isStrict || separators.count >= 2 && separators[0] != .symbol(",") else { return nil }
        if isYearFirst { return certain(day(year: 0, month: values[1], day: 2)) }
        let isDotted = tokens.contains(.symbol("."))
        // Otherwise it is as likely a version.
        guard numbers[2].count == 4 || isStrict && (!isDotted || numbers.allSatisfy { $0.count == 2 }) else {
            return nil
        }
        return WrittenDate(
            dayFirst: day(year: 2, month: values[1], day: 0), monthFirst: day(year: 2, month: values[0], day: 1),
            yearFirst: day(year: 0, month: values[1], day: 2), isDotted: isDotted)
    }
}
