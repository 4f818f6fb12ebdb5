import CVitrineYAML

/// libyaml's parser, as a series of Swift values.
final class YAMLEvents {
    struct Event {
        enum Kind: Equatable {
            case scalar(String, isPlain: Bool)
            case alias(String)
            case listStart, mapStart, collectionEnd, streamEnd
        }

        let kind: Kind
        let position: ConfigPosition
        var anchor: String?
        var tag: String?
    }

    private let text: String
    private let input: UnsafeMutableBufferPointer<UInt8>
    /// On the heap, because libyaml keeps a pointer to it.
    private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)

    init(text: String) {
        self.text = text
        // The extra byte gives an empty file an address.
        input = .allocate(capacity: text.utf8.count + 1)
        let length = input.initialize(fromContentsOf: text.utf8)
        yaml_parser_initialize(parser)
        yaml_parser_set_input_string(parser, input.baseAddress, length)
    }

    deinit {
        yaml_parser_delete(parser)
        parser.deallocate()
        input.deallocate()
    }

    /// The next event, leaving out those that only mark where documents begin and end.
    func next() throws(ConfigProblem) -> Event {
        while true {
            var raw = yaml_event_t()
            guard yaml_parser_parse(parser, &raw) == 1 else { throw failure.explained(in: text) }
            defer { yaml_event_delete(&raw) }
            if let event = Event(raw) { return event }
        }
    }

    private var failure: YAMLSyntaxFault {
        let state = parser.pointee
        let problem = state.problem.map { String(cString: $0) } ?? "cannot be read"
        guard state.error != YAML_READER_ERROR else {
            let before = String(decoding: text.utf8.prefix(state.problem_offset), as: UTF8.self)
            let lines = before.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
            let position = ConfigPosition(line: lines.count, column: (lines.last?.unicodeScalars.count ?? 0) + 1)
            return YAMLSyntaxFault(problem: problem, position: position, context: "", contextPosition: position)
        }
        return YAMLSyntaxFault(
            problem: problem, position: ConfigPosition(state.problem_mark),
            context: state.context.map { String(cString: $0) } ?? "",
            contextPosition: ConfigPosition(state.context_mark))
    }
}

extension YAMLEvents.Event {
    fileprivate init?(_ raw: yaml_event_t) {
        func string(_ pointer: UnsafeMutablePointer<UInt8>?) -> String? { pointer.map { String(cString: $0) } }
        let position = ConfigPosition(raw.start_mark)
        switch raw.type {
        case YAML_SCALAR_EVENT:
            let scalar = raw.data.scalar
            let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
            let tag = string(scalar.tag)
            let isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE && tag != "tag:yaml.org,2002:str"
            self.init(
                kind: .scalar(text, isPlain: isPlain), position: position, anchor: string(scalar.anchor), tag: tag)
        case YAML_SEQUENCE_START_EVENT:
            let start = raw.data.sequence_start
            self.init(kind: .listStart, position: position, anchor: string(start.anchor), tag: string(start.tag))
        case YAML_MAPPING_START_EVENT:
            let start = raw.data.mapping_start
            self.init(kind: .mapStart, position: position, anchor: string(start.anchor), tag: string(start.tag))
        case YAML_ALIAS_EVENT: self.init(kind: .alias(string(raw.data.alias.anchor) ?? ""), position: position)
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: self.init(kind: .collectionEnd, position: position)
        case YAML_STREAM_END_EVENT, YAML_NO_EVENT: self.init(kind: .streamEnd, position: position)
        default: return nil
        }
    }
}

extension ConfigPosition {
    fileprivate init(_ mark: yaml_mark_t) { self.init(line: mark.line + 1, column: mark.column + 1) }
}
