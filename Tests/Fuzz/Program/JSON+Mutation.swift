import VitrineJSON

extension JSON {
    /// A value within another: the way there, and the keys of the nearest two members that hold it.
    private typealias Place = (path: [Int], key: String, outerKey: String, value: JSON)

    private static let extremeNumbers: [JSON] = [
        0, 1, -1, 0.5, 1000, 2_147_483_648, 253_402_300_800_000, .integer(.max), .integer(.min), 1e18, 1e300, 1.7e308,
        -1.7e308, .number(.leastNonzeroMagnitude),
    ]
    private static let oddValues: [JSON] = [
        nil, true, false, [], [:], [[]], [nil], "", " ", "NaN", "+Inf", "$a", "${SECRET}", "(", "\u{301}", "\0", "\n",
        "0001-01-01", "9999-12-31T23:59:59Z", "999999999999d", "javascript:a",
    ]

    /// With one value changed, repeated or left out.
    func mutated(text mutate: (String) -> String) -> JSON {
        guard let place = places().dropFirst().randomElement() else { return self }
        let (number, value) = (Self.extremeNumbers.randomElement() ?? 0, place.value)
        let replacement: JSON? =
            switch (Int.random(in: 0..<8), value) {
            case (0, _): .none
            case (1, _): Self.oddValues.randomElement()
            case (2, _): number
            case (3, .string): .string(number.text)
            case (_, .string(let text)): .string(mutate(text))
            case (_, .array(let items)): .array((items + items.shuffled().prefix(.random(in: 1...4))).shuffled())
            case (_, .bool(let flag)): .bool(!flag)
            case (_, .object): value.mutated(text: mutate).mutated(text: mutate)
            default: number
            }
        return replacing(at: place.path[...], with: replacement)
    }

    /// With one of the donor's members, in an object that is called as the one that it came from.
    func grafting(from donor: JSON) -> JSON {
        guard let graft = donor.places().dropFirst().randomElement() else { return self }
        let hosts = places().filter { $0.value.object != nil && $0.key == graft.outerKey }
        guard let host = hosts.randomElement(), var members = host.value.object else { return self }
        members[graft.key] = .some(graft.value)
        return replacing(at: host.path[...], with: .object(members))
    }

    private func places(path: [Int] = [], key: String = "", outerKey: String = "") -> [Place] {
        let keys = object?.keys
        return [(path, key, outerKey, self)]
            + children.enumerated().flatMap { index, child in
                child.places(path: path + [index], key: keys?[index] ?? key, outerKey: keys == nil ? outerKey : key)
            }
    }

    private func replacing(at path: ArraySlice<Int>, with replacement: JSON?) -> JSON {
        guard let index = path.first else { return replacement ?? self }
        var values = children.map(Optional.some)
        values[index] =
            path.count == 1 ? replacement : children[index].replacing(at: path.dropFirst(), with: replacement)
        guard let keys = object?.keys else { return .array(values.compactMap(\.self)) }
        return .object(JSONObject(zip(keys, values).compactMap { key, value in value.map { (key, $0) } }))
    }
}
