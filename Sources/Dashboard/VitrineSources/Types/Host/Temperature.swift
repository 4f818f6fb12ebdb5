/// What one sensor says.
struct Temperature: Sendable {
    private struct Sensor {
        let name: String
        /// What may tell it from a namesake, with the most telling first.
        let marks: [String]
        let path: String
    }

    let name: String
    let celsius: Double

    /// The hardware monitor's sensors, or else the thermal zones, which mostly repeat them.
    ///
    /// Reading a SATA drive's sensor sends the drive a command, which may keep it from going to sleep.
    static func all(in files: HostFiles, includingDrives: Bool) -> [Temperature] {
        let monitored = files.names(in: "/sys/class/hwmon").sorted().flatMap { monitor -> [Sensor] in
            let chip = files.text("/sys/class/hwmon/\(monitor)/name") ?? monitor
            return chip == "drivetemp" && !includingDrives ? [] : sensors(of: monitor, chip: chip, in: files)
        }
        let temperatures = read(monitored, in: files)
        guard temperatures.isEmpty else { return temperatures }
        let zones = files.names(in: "/sys/class/thermal").sorted().map { zone in
            let folder = "/sys/class/thermal/\(zone)"
            return Sensor(name: files.text("\(folder)/type") ?? zone, marks: [zone], path: "\(folder)/temp")
        }
        return read(zones, in: files)
    }

    private static func sensors(of monitor: String, chip: String, in files: HostFiles) -> [Sensor] {
        let folder = "/sys/class/hwmon/\(monitor)"
        let inputs = files.names(in: folder).filter { $0.hasPrefix("temp") && $0.hasSuffix("_input") }
        // The device's name comes first, since monitors are numbered in the order that their drivers load.
        let device = files.names(in: "\(folder)/device/block").first ?? files.linkedName("\(folder)/device") ?? monitor
        return inputs.sorted { ($0.count, $0) < ($1.count, $1) }.map { input in
            let sensor = String(input.prefix { $0 != "_" })
            let label = files.text("\(folder)/\(sensor)_label") ?? (inputs.count > 1 ? sensor : nil)
            return Sensor(
                name: label.map { "\(chip) \($0)" } ?? chip,
                marks: [device, "\(device) \(sensor)", "\(monitor) \(sensor)"], path: "\(folder)/\(input)")
        }
    }

    /// Names are settled before anything is read, so that a sensor keeps its name while its namesake fails.
    private static func read(_ sensors: [Sensor], in files: HostFiles) -> [Temperature] {
        let namesakes = Dictionary(grouping: sensors, by: \.name)
        return sensors.compactMap { sensor in
            let others = (namesakes[sensor.name] ?? []).filter { $0.path != sensor.path }
            let mark =
                others.isEmpty ? nil : sensor.marks.first { mark in !others.contains { $0.marks.contains(mark) } }
            return files.text(sensor.path).flatMap { Int($0) }.map {
                Temperature(name: sensor.name + (mark.map { " (\($0))" } ?? ""), celsius: Double($0) / 1000)
            }
        }
    }
}
