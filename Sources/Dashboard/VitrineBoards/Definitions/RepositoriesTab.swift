import VitrineConfig
import VitrineSources

package struct RepositoriesTab: Equatable {
    package let language: Language
    package let position: Int?

    init(_ keys: ConfigKeys) {
        language = keys.optional("language", .language, "The language shown first.") ?? .swift
        position = keys.optional("position", .integer(in: 1...1000), "Its place among the tabs, from 1; last if unset.")
    }
}
