import CVitrineYAML
import VitrineSupport

extension ConfigAdditions {
    /// As a file that says the same. Amendments are left out.
    package var yaml: String {
        let emitter = YAMLEmitter()
        return emitter.document {
            emitter.map(isInline: false) {
                for (name, keys) in anchors {
                    emitter.scalar("x-\(name)", isPlain: true)
                    emitter.write(keys, anchor: name)
                }
                emitter.writeEntries(of: keys)
            }
        }
    }
}

extension ConfigDraft {
    /// About how long it is on one line.
    fileprivate var width: Int {
        switch self {
        case .template(let text), .literal(let text): text.contains(where: \.isNewline) ? 1000 : text.utf8.count
        case .list(let items): items.reduce(0) { $0 + $1.width + 2 }
        case .section(let keys):
            keys.entries.reduce(keys.base == nil ? 0 : 1000) { $0 + $1.key.utf8.count + $1.value.width + 4 }

        }
    }
}

/// libyaml's emitter, which decides what needs quotes.
private final class YAMLEmitter {
    private static let widestInline = 80

    private let emitter = UnsafeMutablePointer<yaml_emitter_t>.allocate(capacity: 1)
    private var output: [UInt8] = []

    init() {
        yaml_emitter_initialize(emitter)
        yaml_emitter_set_unicode(emitter, 1)
        yaml_emitter_set_width(emitter, -1)
        let write: @convention(c) (UnsafeMutableRawPointer?, UnsafeMutablePointer<UInt8>?, Int) -> Int32 = {
            owner, bytes, count in
            guard let owner else { return 0 }
            Unmanaged<YAMLEmitter>.fromOpaque(owner).takeUnretainedValue().output += UnsafeBufferPointer(
                start: bytes, count: count)
            return 1
        }
        yaml_emitter_set_output(emitter, write, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit {
        yaml_emitter_delete(emitter)
        emitter.deallocate()
    }

    func document(_ contents: () -> Void) -> String {
        emit { yaml_stream_start_event_initialize($0, YAML_UTF8_ENCODING) }
        emit { yaml_document_start_event_initialize($0, nil, nil, nil, 1) }
        contents()
        emit { yaml_document_end_event_initialize($0, 1) }
        emit { yaml_stream_end_event_initialize($0) }
        return String(decoding: output, as: UTF8.self)
    }

    func write(_ keys: DraftKeys, anchor: String? = nil) {
        map(isInline: keys.draft.width <= Self.widestInline, anchor: anchor) {
            if let base = keys.base {
                scalar("<<", isPlain: true)
                emit { yaml_alias_event_initialize($0, base) }
            }
            writeEntries(of: keys)
        }
    }

    func writeEntries(of keys: DraftKeys) {
        for (key, value) in keys.entries {
            text(key)
            write(value)
        }
    }

    func map(isInline: Bool, anchor: String? = nil, _ contents: () -> Void) {
        emit {
            yaml_mapping_start_event_initialize(
                $0, anchor, nil, 1, isInline ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE)
        }
        contents()
        emit { yaml_mapping_end_event_initialize($0) }
    }

    func scalar(_ text: String, isPlain: Bool) {
        let style = text.contains("\n") ? YAML_LITERAL_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE
        emit { yaml_scalar_event_initialize($0, nil, nil, text, Int32(text.utf8.count), isPlain ? 1 : 0, 1, style) }
    }

    private func write(_ value: ConfigDraft) {
        switch value {
        case .template(let written): text(written)
        case .literal(let written): scalar(written, isPlain: true)
        case .section(let keys): write(keys)

        case .list(let items):
            let style = value.width <= Self.widestInline ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE
            emit { yaml_sequence_start_event_initialize($0, nil, nil, 1, style) }
            for item in items { write(item) }
            emit { yaml_sequence_end_event_initialize($0) }
        }
    }

    /// The emitter knows YAML's syntax, but not the words that mean something else without quotes.
    private func text(_ text: String) {
        scalar(text, isPlain: !YAMLNode(.scalar(text, isPlain: true), at: .start).isNull && text != "<<")
    }

    private func emit(_ make: (UnsafeMutablePointer<yaml_event_t>) -> Int32) {
        var event = yaml_event_t()
        if make(&event) == 1 { yaml_emitter_emit(emitter, &event) }
    }
}
