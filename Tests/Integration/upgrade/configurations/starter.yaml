# Vitrine's configuration. Save it, and open pages follow within two seconds.
# `vitrine check` validates it; `vitrine fetch machine` shows what a source gives.
title: Vitrine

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
    widgets:
      # `value` picks a field of the source by its dotted path.
      - {id: cpu, type: gauge, source: machine, value: cpu.percent, warning: "> 80", critical: "> 95"}
      - {id: memory, type: gauge, source: machine, value: memory.percent, warning: "> 85", critical: "> 95"}
      - {id: disk, type: gauge, source: machine, value: disk.percent, warning: "> 85", critical: "> 95"}
      - {id: load, type: number, source: machine, value: load.one, decimals: 2, caption: One-minute average}
      - id: activity
        type: chart
        title: CPU and memory
        source: machine
        size: 2x2
        style: area
        series: {CPU: cpu.percent, Memory: memory.percent}
        min: 0
        max: 100
      - id: network
        type: chart
        source: machine
        size: 2x1
        series: {Received: network.received, Sent: network.sent}
      - {id: uptime, type: number, source: machine, value: uptime, history: false}
      - {id: viewers, type: number, source: server, value: viewers, caption: Pages open now}

      # A widget without a source shows what is pushed to its id. Try this one, and
      # then run `sudo vitrine push orders 42`:
      # - {id: orders, type: number, critical: "< 10", stale-after: 1h}

  - id: community
    title: Community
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
      - id: next-steps
        type: text
        title: Make it yours
        size: 2x1
        text: |
          1. Open `/etc/vitrine/vitrine.yaml`.
          2. Edit it, and this page follows.
          3. `sudo vitrine push orders 42` shows a number.

# A tab that browses GitHub's most-starred repositories. Delete it if you have no use for it.
repositories: {language: Swift, position: 2}
