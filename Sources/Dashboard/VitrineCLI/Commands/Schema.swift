import VitrineConfig
import VitrineDashboard

extension Subcommand {
    static var schema: Subcommand {
        Subcommand(name: "schema", summary: "Prints the configuration's JSON Schema, for editors.") { _ in
            Console.print(
                ConfigSchema.describe(title: "Vitrine configuration", { Configuration($0, registry: .stock()) })
                    .prettyText)
        }
    }
}
