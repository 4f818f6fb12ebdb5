extension Subcommand {
    static var serve: Subcommand {
        Subcommand(
            name: "serve", summary: "Serves the dashboard. This is the default.",
            options: [.config, .grafana, .prometheus, .listen, .data, .node]
        ) {
            try Server($0).run()
        }
    }
}
