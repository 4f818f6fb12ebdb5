# yaml-language-server: $schema=../vitrine.schema.json
#
# An operations wall: Prometheus with the node exporter, checks of your services, and CI runs.
# Open /kiosk on a screen and give it the playlist `wall`.
#
#   PROMETHEUS_URL=http://localhost:9090 REPOSITORY=owner/name vitrine --config ops-wall.yaml
title: Operations

x-prometheus: &prometheus
  type: prometheus
  url: ${PROMETHEUS_URL:-http://localhost:9090}
  every: 15s

sources:
  cpu:
    <<: *prometheus
    query: 100 * (1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle"}[1m])))
    range: 1h
    legend: "{{instance}}"
  memory:
    <<: *prometheus
    query: 100 * (1 - sum(node_memory_MemAvailable_bytes) / sum(node_memory_MemTotal_bytes))
  traffic:
    <<: *prometheus
    query: sum by (device) (rate(node_network_receive_bytes_total[1m]))
    range: 1h
    legend: "{{device}}"
  targets:
    <<: *prometheus
    query: up
    legend: "{{job}}"
  runs:
    type: github
    query: runs
    repository: ${REPOSITORY:-swiftlang/swift-format}
  pulls:
    type: github
    query: pulls
    repository: ${REPOSITORY:-swiftlang/swift-format}

boards:
  - id: systems
    widgets:
      - {id: cpu, type: chart, title: CPU, source: cpu, size: 3x2, style: area, unit: percent, min: 0, warning: "> 80"}
      - {id: memory, type: gauge, source: memory, unit: percent, warning: "> 85", critical: "> 95"}
      - {id: time, type: clock, title: UTC, timezone: UTC, hours: 24}
      - {id: traffic, type: chart, title: Traffic received, source: traffic, unit: bytes/s}
      - {id: targets, type: status, title: Scrape targets, source: targets}

  - id: delivery
    widgets:
      - id: services
        type: status
        warning: "> 500"
        takeover: true
        for: 1m
        checks:
          - {name: Website, type: check, url: "${SITE_URL:-https://example.com}"}
          - {name: Prometheus, type: check, url: "${PROMETHEUS_URL:-http://localhost:9090}/-/healthy"}
      # Pushed by your jobs: vitrine push errors 12
      - {id: errors, type: number, title: Errors in the last hour, critical: "> 100", stale-after: 2h}
      - {id: on-call, type: text, text: "Nobody yet. Set it with `vitrine push on-call NAME`."}
      - {id: runs, type: list, title: CI runs, source: runs}
      - {id: pulls, type: list, title: Open pull requests, source: pulls}

playlists:
  wall:
    - {board: systems, for: 1m}
    - {board: delivery, for: 30s}
