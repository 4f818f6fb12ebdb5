import Glibc

extension Subcommand {
    static var watch: Subcommand {
        Subcommand(
            name: "watch", usage: "[ID…]", operands: 0...Int.max,
            summary: "Follows widgets: a live table on a terminal, JSON lines in a pipe.", options: [.url, .data]
        ) { invocation in
            let follower = EventFollower(invocation, ids: try invocation.operands.map(widgetID))
            let isTerminal = isatty(STDOUT_FILENO) == 1 && invocation.environment["TERM"] != "dumb"
            try isTerminal ? follower.showTable() : follower.printLines()
        }
    }
}
