import VitrineConfig

extension ConfigFile {
    /// What Vitrine shows when there is no file, and what `vitrine init` writes.
    package static let starter = ConfigFile(
        name: "the starter", directory: ".",
        text: """
            # Vitrine's configuration. Save it, and open pages follow within two seconds.
            # `vitrine check` validates it; `vitrine fetch machine` shows what a source gives.
            title: Vitrine
            # appearance: {theme: midnight, accent: "#e2007a", density: compact}
            # locale: de

            # Each source is fetched once, however many widgets and viewers use it.
            sources:
              machine: {type: host, every: 2s}
              server: {type: server}
              users:
                type: http
                url: ${VITRINE_USERS_URL:-https://jsonplaceholder.typicode.com/users}
                every: once
                sample: users # invented data, offered when the host cannot be reached

            # Each board is a tab, with a grid four columns wide.
            boards:
              - id: overview
                title: Overview
                icon: gauge
                widgets:
                  # `value` picks a field of the source by its dotted path.
                  - {id: cpu, type: gauge, icon: cpu, source: machine, value: cpu.percent, warning: "> 80", critical: "> 95"}
                  - {id: memory, type: gauge, icon: memory, source: machine, value: memory.percent, warning: "> 85", critical: "> 95"}
                  - {id: disk, type: gauge, icon: disk, source: machine, value: disk.percent, warning: "> 85", critical: "> 95"}
                  - {id: load, type: number, icon: activity, source: machine, value: load.one, decimals: 2, caption: One-minute average}
                  - id: activity
                    type: chart
                    title: CPU and memory
                    icon: chart
                    source: machine
                    size: 2x2
                    style: area
                    series: {CPU: cpu.percent, Memory: memory.percent}
                    min: 0
                  - id: network
                    type: chart
                    icon: network
                    source: machine
                    size: 2x1
                    series: {Received: network.received, Sent: network.sent}
                  - {id: uptime, type: number, icon: clock, source: machine, value: uptime, history: false, caption: Since this machine started}
                  - {id: viewers, type: number, icon: eye, source: server, value: viewers, caption: Pages open now}

                  # A widget without a source shows what is pushed to its id. Try this one, and
                  # then run `vitrine push orders 42`:
                  # - {id: orders, type: number, critical: "< 10", stale-after: 1h}

              - id: details
                title: This machine
                icon: server
                widgets:
                  # Neighbours that name the same card share it.
                  - {id: cores, type: number, icon: cpu, card: facts, source: machine, value: cpu.cores, history: false}
                  - {id: installed, type: number, title: Memory, icon: memory, card: facts, source: machine, value: memory.total, history: false}
                  - {id: storage, type: number, title: Disk, icon: disk, card: facts, source: machine, value: disk.total, history: false}
                  - {id: time, type: clock, icon: clock, card: facts}
                  - id: processes
                    type: table
                    title: Busiest processes
                    icon: list
                    source: machine
                    rows: processes
                    size: 2x2
                    columns: [name, {value: cpu, title: CPU, cell: bar}, memory]
                  - id: hungriest
                    type: pie
                    title: Their memory
                    icon: pie
                    source: machine
                    rows: processes
                    value: memory
                    reduce: sum
                    size: 2x1
                  - id: disks
                    type: bars
                    icon: disk
                    source: machine
                    rows: disks
                    value: percent
                    max: 100
                    warning: "> 85"
                    size: 2x1
                  - id: pressure
                    type: timeline
                    icon: activity
                    source: machine
                    series: {CPU: cpu.percent, Memory: memory.percent}
                    warning: "> 80"
                    size: 2x1
                  - id: next-steps
                    type: text
                    title: Make it yours
                    icon: tool
                    size: 2x1
                    text: |
                      1. `vitrine init` writes `vitrine.yaml`.
                      2. Edit it, and this page follows.
                      3. `vitrine push orders 42` shows a number.

              # This board and the Repositories tab are all that needs the internet.
              - id: community
                title: Community
                icon: users
                widgets:
                  - {id: top-repositories, type: repositories, title: Top repositories, size: 2x3}
                  - id: users
                    type: lookup
                    title: Find a user
                    source: users
                    size: 2x1
                    key: id
                    placeholder: User ID
                    count: The system has {count} users
                    count-one: The system has 1 user
                    found: I found {name} aka {username}
                    missing: User not found
                  - {id: san-francisco, type: clock, title: San Francisco, timezone: America/Los_Angeles}
                  - {id: tokyo, type: clock, timezone: Asia/Tokyo}
                  - {id: london, type: clock, timezone: Europe/London}
                  - {id: sydney, type: clock, timezone: Australia/Sydney}

            # A tab that browses GitHub's most-starred repositories. Delete it if you have no use for it.
            repositories: {language: Swift}

            """)
}
