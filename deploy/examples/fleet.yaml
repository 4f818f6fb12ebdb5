# A fleet behind Prometheus, with node exporters. Run it with:
#
#   PROMETHEUS=http://localhost:9090 vitrine --config fleet.yaml
title: Fleet

x-prometheus: &prometheus
  type: prometheus
  url: ${PROMETHEUS:-http://localhost:9090}
  every: 15s

x-job: &job
  # Only jobs with a node exporter. A job whose hosts are all down stays on offer for a day.
  source: {<<: *prometheus, query: "group by (job) (last_over_time(node_uname_info[1d]))", every: 1m}
  field: job

# Unlike an exporter's own series, "up" goes on while its host is down.
x-hosts: &hosts {<<: *prometheus, query: 'up{job="$job"}', every: 1m}

boards:
  - id: fleet
    columns: 12
    row-height: 40
    range: 1h
    variables:
      job: *job
      host: {source: *hosts, field: instance, multiple: true, all: true}
    widgets:
      - id: hosts
        type: status
        size: 8x3
        source: {<<: *prometheus, query: 'up{job="$job", instance=~"$host"}', legend: "{{instance}}"}
        opens: {board: host, variables: {host: instance}}
      - id: down
        title: Down in $job
        type: number
        size: 4x3
        source: {<<: *prometheus, query: 'sum(1 - up{job="$job", instance=~"$host"})'}
        critical: "> 0"
      - id: cpu
        title: CPU
        type: chart
        size: 6x6
        unit: percent
        min: 0
        warning: "> 90"
        source:
          <<: *prometheus
          query: >-
            100 * sum by (instance)
            (rate(node_cpu_seconds_total{mode!="idle", job="$job", instance=~"$host"}[$__rate_interval]))
            / sum by (instance) (rate(node_cpu_seconds_total{job="$job", instance=~"$host"}[$__rate_interval]))
          legend: "{{instance}}"
        opens: {board: host, variables: {host: instance}}
      - id: memory
        title: Memory in use
        type: chart
        size: 6x6
        unit: percent
        min: 0
        max: 100
        source:
          <<: *prometheus
          query: >-
            100 * (1 - node_memory_MemAvailable_bytes{job="$job", instance=~"$host"} / node_memory_MemTotal_bytes)
          legend: "{{instance}}"
        opens: {board: host, variables: {host: instance}}
    sections:
      - title: Disks of $host
        repeat: host
        collapsed: true
        widgets:
          - id: disk-space
            title: Space in use
            type: list
            size: 4x5
            unit: percent
            decimals: 0
            critical: "> 95"
            source:
              <<: *prometheus
              query: >-
                100 * (1 - node_filesystem_avail_bytes{job="$job", instance="$host", fstype!~"tmpfs|squashfs"}
                / node_filesystem_size_bytes)
              legend: "{{mountpoint}}"
              every: 1m
          - id: disk-writes
            title: Written
            type: chart
            size: 8x5
            unit: bytes/s
            source:
              <<: *prometheus
              query: 'sum(rate(node_disk_written_bytes_total{job="$job", instance="$host"}[$__rate_interval]))'

  - id: host
    title: Host $host
    range: 1h
    variables:
      job: *job
      host: {source: *hosts, field: instance}
    widgets:
      - id: load
        type: chart
        source: {<<: *prometheus, query: 'node_load1{job="$job", instance="$host"}'}
      - id: uptime
        type: number
        unit: seconds
        history: false
        source: {<<: *prometheus, query: 'time() - node_boot_time_seconds{job="$job", instance="$host"}'}
      - id: availability
        type: number
        unit: percent
        decimals: 2
        range: 24h
        history: false
        source: {<<: *prometheus, query: '100 * avg_over_time(up{job="$job", instance="$host"}[$__range])'}
      - id: cpu-modes
        title: CPU by mode
        type: chart
        size: 4x2
        unit: percent
        source:
          <<: *prometheus
          query: >-
            100 * avg by (mode)
            (rate(node_cpu_seconds_total{mode!="idle", job="$job", instance="$host"}[$__rate_interval]))
