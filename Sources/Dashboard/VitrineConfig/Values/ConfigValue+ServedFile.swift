extension ConfigValue where Value == ServedFile? {
    /// Nil is only the stand-in.
    package static func servedFile(_ kind: ServedFile.Kind) -> Self {
        let path = ConfigValue<String>.writtenPath
            .validated("pages load nothing from other hosts, so save the file and give its path") {
                !$0.contains("://") && !$0.hasPrefix("data:")
            }
        return Self(placeholder: { nil }, schema: { _ in ["type": "string"] }) { field in
            guard let written = path.read(field) else { return .none }
            let file = ServedFile(
                kind, written: written, path: field.context.absolute(written), key: field.name, at: field.node.position)
            field.context.servedFiles.append(file)
            return file
        }
    }
}

extension ConfigValue {
    /// Reads text for which `isPath` holds as the path of a picture.
    package func orPicture(where isPath: @escaping (String) -> Bool, _ make: @escaping (ServedFile) -> Value) -> Self {
        Self(placeholder: placeholder, schema: schema) { field in
            guard let text = ConfigValue<String>.text.read(field) else { return nil }
            return isPath(text) ? ConfigValue<ServedFile?>.servedFile(.picture).read(field)?.map(make) : read(field)
        }
    }
}
