import VitrineConfig

extension Subcommand {
    static var schema: Subcommand {
        Subcommand(name: "schema", summary: "Prints the configuration's JSON Schema, for editors.") { invocation in
            let (registry, notifiers) = (invocation.own.registry(), invocation.own.notifierRegistry)
            let schema = ConfigSchema.describe(title: "Vitrine configuration") {
                Configuration($0, registry: registry, notifiers: notifiers)
            }
            Console.print(schema.prettyText)
        }
    }
}
