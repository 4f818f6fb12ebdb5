x-prometheus: &prometheus {type: prometheus, url: "http://${HOST:-test}:9090"}
timezone: Europe/Berlin
boards:
  - id: fleet
    columns: 12
    range: 6h
    variables:
      job: {options: [node, edge]}
      pod: {source: {<<: *prometheus, query: 'up{job="$job"}'}, field: pod, multiple: true, all: true}
    sections:
      - title: Load of $(pod), in $$
        repeat: pod
        widgets:
          - {id: load, type: chart, size: 8x2, source: {<<: *prometheus, query: 'load{pod=~"$(pod:regex)"}'}}
