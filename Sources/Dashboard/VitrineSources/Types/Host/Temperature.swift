/// What one sensor says.
struct Temperature: Sendable {
    let name: String
    let celsius: Double

    /// The hardware monitor's sensors, or else the thermal zones, which mostly repeat them.
    static func all(in files: HostFiles) -> [Temperature] {
        let monitored = files.names(in: "/sys/class/hwmon").sorted().flatMap { sensors(of: $0, in: files) }
        guard monitored.isEmpty else { return monitored }
        return files.names(in: "/sys/class/thermal").sorted().compactMap { zone in
            let folder = "/sys/class/thermal/\(zone)"
            return Temperature(name: files.text("\(folder)/type") ?? zone, millidegrees: files.text("\(folder)/temp"))
        }
    }

    private static func sensors(of monitor: String, in files: HostFiles) -> [Temperature] {
        let folder = "/sys/class/hwmon/\(monitor)"
        let chip = files.text("\(folder)/name") ?? monitor
        let inputs = files.names(in: folder).filter { $0.hasPrefix("temp") && $0.hasSuffix("_input") }
        return inputs.sorted { ($0.count, $0) < ($1.count, $1) }.compactMap { input in
            let sensor = String(input.prefix { $0 != "_" })
            let label = files.text("\(folder)/\(sensor)_label") ?? (inputs.count > 1 ? sensor : nil)
            return Temperature(
                name: label.map { "\(chip) \($0)" } ?? chip, millidegrees: files.text("\(folder)/\(input)"))
        }
    }

    private init?(name: String, millidegrees: String?) {
        guard let millidegrees = millidegrees.flatMap({ Int($0) }) else { return nil }
        self.name = name
        celsius = Double(millidegrees) / 1000
    }
}
