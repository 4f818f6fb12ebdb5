import FoundationEssentials
import VitrineConfig

extension ConfigValue where Value == String {
    /// The name of a time zone, such as Asia/Tokyo.
    public static var timezone: Self {
        text.validated("expected a time zone such as Europe/Berlin or UTC") { name in
            let zones = "/usr/share/zoneinfo"
            guard name.first?.isUppercase == true, !name.contains(".") else { return false }
            // Browsers do the formatting, so a machine without the zone files can only take the name on trust.
            let files = FileManager.default
            return name == "UTC" || !files.fileExists(atPath: zones)
                || files.contents(atPath: "\(zones)/\(name)") != nil
        }
    }
}
