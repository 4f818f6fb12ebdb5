import VitrineConfig

extension ConfigValue where Value == String {
    /// Each has a shade for either theme.
    private static let colorNames = "blue cyan purple pink gray olive brown plum sky navy green yellow orange red text"

    static var color: Self {
        let names = colorNames.split(separator: " ").map(String.init)
        return parsed(
            placeholder: "", expecting: "a color such as \"#3d5ce0\", or one of \(names.joined(separator: ", "))"
        ) {
            let color = $0.lowercased().replacing("grey", with: "gray")
            let isHex =
                color.first == "#" && [4, 7].contains(color.utf8.count) && color.dropFirst().allSatisfy(\.isHexDigit)
            return isHex || names.contains(color) ? color : nil
        }
    }
}
