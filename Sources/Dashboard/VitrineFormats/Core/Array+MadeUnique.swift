extension [String] {
    /// The same names with repeats numbered, for use as keys.
    package var madeUnique: [String] {
        var counts: [String: Int] = [:]
        var taken = Set(self)
        return map { name in
            counts[name, default: 0] += 1
            guard counts[name] != 1 else { return name }
            while !taken.insert("\(name) (\(counts[name, default: 0]))").inserted { counts[name, default: 0] += 1 }
            return "\(name) (\(counts[name, default: 0]))"
        }
    }
}
