# The wall that the release served as it wrote the folders beside this file. A source's keys name its stored reading,
# so any change here needs `python -m support.upgrade_writer` again.
title: Before the upgrade
timezone: Europe/Berlin
history: 90d

x-upstream: &upstream {every: 1d, timeout: 1h}

sources:
  queue: {<<: *upstream, type: http, url: "${UPSTREAM}/queue.json", jq: .queues, token: "${UPSTREAM_TOKEN:-plain}"}
  sheet: {<<: *upstream, type: http, url: "${UPSTREAM}/sheet.csv"}
  news: {<<: *upstream, type: feed, url: "${UPSTREAM}/news.xml"}
  site: {<<: *upstream, type: check, url: "${UPSTREAM}/queue.json"}
  load: {<<: *upstream, type: prometheus, url: "${UPSTREAM}", query: load, range: 1h, legend: "{{instance}}"}
  targets: {<<: *upstream, type: prometheus, url: "${UPSTREAM}", query: up, legend: "{{instance}}"}
  project: {<<: *upstream, type: github, repository: example-0/project-1}

boards:
  - id: ops
    title: Operations
    widgets:
      - {id: errors, type: number, critical: "> 100", takeover: true}
      - {id: backlog, type: number, critical: "> 100", takeover: true}
      - {id: services, type: status, takeover: true}
      - {id: latency, type: chart, series: {Median: p50, Slowest: p99}, critical: "> 500", takeover: true}
      - {id: queues, type: list, critical: "> 100", takeover: true}
      - {id: nightly, type: number, stale-after: 1h, takeover: true}
  - id: sales
    widgets:
      - {id: orders, type: number, unit: EUR}
      - {id: stock, type: gauge}
      - {id: visits, type: chart}
      - {id: buyers, type: table}
      - {id: note, type: text}
      - {id: cleared, type: number}
  - id: sourced
    widgets:
      - {id: waiting, type: number, source: queue, value: mail}
      - {id: depth, type: gauge, source: {<<: *upstream, type: http, url: "${UPSTREAM}/depth.txt", every: once}}
      - {id: prices, type: table, source: sheet}
      - {id: costs, type: chart, source: sheet, value: price}
      - {id: headlines, type: list, source: news}
      - {id: checks, type: status, checks: [site, {<<: *upstream, name: Shop, type: check, url: "${UPSTREAM}/gone"}]}
      - {id: load, type: chart, source: load}
      - {id: targets, type: status, source: targets}
      - {id: stars, type: number, source: project}

playlists:
  lobby: [{board: sales, for: 20h}, {board: sourced, for: 4h}]
