# yaml-language-server: $schema=../vitrine.schema.json
#
# A homelab page: this machine, a few services, a JSON API, a spreadsheet and the news.
#
#   vitrine --config homelab.yaml
title: Homelab

sources:
  machine: {type: host, every: 5s}
  weather:
    type: http
    url: ${WEATHER_URL:-https://api.open-meteo.com/v1/forecast?latitude=52.52&longitude=13.41&current=temperature_2m}
    every: 15m
  energy: {type: file, path: energy.csv}
  news: {type: feed, url: "${NEWS_URL:-https://www.debian.org/News/news}"}

boards:
  - id: home
    widgets:
      - {id: time, type: clock}
      - {id: outside, type: number, source: weather, value: current.temperature_2m, unit: °C}
      - id: services
        type: status
        checks:
          - {name: SSH, type: check, tcp: "localhost:22"}
          - {name: Web server, type: check, url: "http://localhost"}
      - {id: energy, type: chart, title: Energy by month, source: energy, style: bar, unit: kWh, size: 2x2}
      - {id: news, type: list, source: news}

  - id: machine
    widgets:
      - {id: cpu, type: gauge, title: CPU, source: machine, value: cpu.percent, warning: "> 80"}
      - {id: memory, type: gauge, source: machine, value: memory.percent, warning: "> 85"}
      - {id: disks, type: list, source: machine, rows: disks, value: percent, warning: "> 85", size: 2x1}
      - id: processes
        type: table
        source: machine
        rows: processes
        size: 4x2
        columns: [name, {value: pid, title: PID}, {value: cpu, title: CPU}, memory]
