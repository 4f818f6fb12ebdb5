# Every kind of chart, on invented figures. It needs nothing but jq:
#
#   vitrine --config deploy/examples/gallery.yaml
#   vitrine push deploys "v1.4.2"    # marks the charts that have `events`
title: Gallery

sources:
  demo: {type: command, command: [jq, --null-input, --from-file, gallery.jq], every: 30s}

boards:
  - id: charts
    range: 3h
    widgets:
      - id: requests
        type: chart
        title: Requests, stacked
        source: demo
        rows: traffic
        value: [api, pages, images]
        unit: reqps
        stack: true
        legend: table
        events: deploys
      - id: errors
        type: chart
        title: Errors on a second axis
        source: demo
        rows: traffic
        value: [api, errors]
        unit: reqps
        right: {unit: percentunit, soft-min: 0, warning: "> 0.03"}
        overrides: [{name: errors, axis: right, color: orange}]
        events: deploys
      - id: network
        type: chart
        title: Network, mirrored
        source: demo
        rows: traffic
        value: [received, sent]
        style: area
        unit: bytes/s
        overrides: [{name: sent, below: true}]
      - id: latency
        type: chart
        title: Latency on a log scale
        source: demo
        rows: traffic
        value: [p50, p90, p99]
        unit: seconds
        scale: log
        warning: "> 3"
        thresholds: bands
        guides: [{at: 0.5, title: Objective}]
      - {id: shares, type: chart, title: Shares, size: 1x1, source: demo, rows: orders, style: bar, stack: percent}
      - {id: orders, type: chart, title: Grouped bars, size: 1x1, source: demo, rows: orders, style: bar}
      - {id: workers, type: chart, title: Steps, size: 1x1, source: demo, rows: traffic, value: workers, style: steps}
      - {id: samples, type: chart, title: Points, size: 1x1, source: demo, rows: cpu, style: points, unit: percent}
      - {id: heat, type: heatmap, title: CPU by host, source: demo, rows: cpu, unit: percent, warning: "> 80"}
      - {id: services, type: timeline, source: demo, rows: states, events: deploys}

  - id: figures
    widgets:
      - {id: browsers, type: pie, source: demo, rows: browsers}
      - {id: channels, type: pie, title: Orders in three hours, source: demo, rows: orders, reduce: sum, style: ring}
      - {id: disks, type: bars, source: demo, rows: disks, unit: percent, warning: "> 85", critical: "> 95"}
      - {id: cpu, type: gauge, title: CPU, size: 2x1, source: demo, rows: cpu, each: true, unit: percent, warning: "> 80"}
      - id: hosts
        type: table
        source: demo
        rows: hosts
        columns:
          - {value: host, link: "https://example.com/hosts/{host}", total: count}
          - {value: up, title: State, mappings: {1: {text: Up, color: green}, 0: Down}, critical: "== 0"}
          - {value: memory, unit: percentunit, cell: bar, warning: "> 0.85"}
          - {value: load, cell: sparkline}
          - {value: requests, unit: short, total: sum}
      - {id: peaks, type: number, size: 2x1, source: demo, rows: traffic, value: [api, pages, images], reduce: max, unit: reqps}
      - {id: mean-latency, type: number, source: demo, rows: traffic, value: p90, reduce: mean, unit: seconds}
      - {id: web, type: number, title: web-1, source: demo, value: hosts.0.up, history: false, mappings: {1: {text: Up, color: green}}}
