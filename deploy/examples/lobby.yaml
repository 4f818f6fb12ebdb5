# yaml-language-server: $schema=../vitrine.schema.json
#
# A wall in its owner's colours, for a TV that keeps office hours. It needs no network.
# Open /kiosk on a screen and give it the playlist `lobby`.
#
#   vitrine --config lobby.yaml
title: Harbour Shop
appearance: {theme: ocean, accent: "#0f8b8d", logo: logo.svg, density: compact}
kiosk: {strip: true}

x-shop: &shop {type: sql, url: "sqlite:shop.db"}

sources:
  machine: {type: host, every: 5s}
  totals:
    <<: *shop
    query: select sum(total) as revenue, count(*) as orders, avg(total) as basket, sum(not shipped) as unshipped from orders
  daily: {<<: *shop, query: "select date(placed) as day, sum(total) as revenue from orders group by 1 order by 1"}
  regions: {<<: *shop, query: "select region, sum(total) as revenue from orders group by 1 order by 2 desc"}
  stock: {<<: *shop, query: "select name, stock from products order by stock"}
  products: {<<: *shop, query: "select product, sum(total) as revenue from orders where region = $region group by 1 order by 2 desc"}

boards:
  - id: today
    group: Sales
    icon: cart
    widgets:
      - {id: revenue, type: number, icon: coins, card: totals, source: totals, value: revenue, unit: EUR, decimals: 0, history: false}
      - {id: orders, type: number, icon: cart, card: totals, source: totals, value: orders, history: false}
      - {id: basket, type: number, title: Average order, icon: tag, card: totals, source: totals, value: basket, unit: EUR, history: false}
      - {id: unshipped, type: number, title: To be shipped, icon: truck, card: totals, source: totals, value: unshipped, warning: "> 25", history: false}
      - {id: daily, type: chart, title: Revenue by day, icon: trend, source: daily, style: bar, unit: EUR, size: 3x3}
      - {id: stock, type: list, title: In stock, icon: box, source: stock, size: 1x3}
      - {id: regions, type: bars, icon: pin, source: regions, unit: EUR, decimals: 0, size: 2x2}
      - {id: shares, type: pie, icon: pie, source: regions, unit: EUR, decimals: 0, size: 2x2}

  - id: region
    title: Region $region
    group: Sales
    icon: pin
    variables:
      region: {source: {<<: *shop, query: "select distinct region from orders order by 1"}}
    widgets:
      - {id: products, type: bars, title: Revenue by product, source: products, unit: EUR, decimals: 0, size: 4x3}

  - id: office
    icon: building
    widgets:
      - {id: welcome, type: text, text: Welcome to the harbour, show-title: false, frame: false, size: 3x1}
      - {id: time, type: clock, show-title: false, frame: false}
      - {id: cpu, type: gauge, icon: cpu, source: machine, value: cpu.percent}
      - {id: memory, type: gauge, icon: memory, source: machine, value: memory.percent, warning: "> 85"}
      - {id: load, type: number, icon: activity, source: machine, value: load.one, decimals: 2}
      - {id: uptime, type: number, icon: clock, source: machine, value: uptime, history: false}
      # Add `notify` to hear of a screen that has gone dark in its hours.
      - {id: screens, type: status, icon: screen, source: {type: displays}, icons: {"*": screen}, empty: No screen is paired, size: 2x2}
      - {id: processes, type: table, icon: list, source: machine, rows: processes, columns: [name, {value: cpu, title: CPU}, memory], size: 2x2}

playlists:
  lobby:
    - board: today
      for: 1m
      when: &open {days: [mon, tue, wed, thu, fri], from: "08:00", to: "18:00", except: [12-24..12-26]}
    - {board: region, each: region, for: 15s, when: *open}
    - {board: office, when: *open}
