# Invented figures for gallery.yaml. They are made from their times, so the charts move on as real ones do.
def noise($seed): (. / 60 + $seed) * 12.9898 | sin * 43758.5453 | . - floor;
def wave($seed; $middle; $swing): $middle + $swing * (0.8 * (. / 900 + $seed | sin) + 0.4 * noise($seed) - 0.2);
def minutes($count; $apart): (now / 60 / $apart | floor) as $last | range($last - $count; $last + 1) * 60 * $apart;

["web-1", "web-2", "db-1", "cache-1"] as $hosts
| {
  traffic: [minutes(180; 1) | {
    time: todate,
    api: wave(1; 420; 160), pages: wave(2; 260; 90), images: wave(4; 150; 60),
    errors: (if . % 7200 < 600 and now - . > 900 then null else wave(3; 0.012; 0.01) end),
    received: wave(5; 4e6; 2e6), sent: wave(6; 2e6; 1e6),
    p50: wave(7; 0.02; 0.008), p90: wave(8; 0.18; 0.08), p99: wave(9; 1.6; 1.1),
    workers: (wave(1; 6; 3) | round)
  }],
  orders: [minutes(12; 15) | {time: todate, web: (wave(1; 40; 20) | round), app: (wave(3; 25; 12) | round)}],
  cpu: [minutes(36; 5) as $time | $hosts | to_entries[] as {key: $n, value: $host}
    | {time: ($time | todate), host: $host, cpu: ($time | wave($n * 2; 35 + $n * 8; 22))}],
  states: [minutes(36; 5) as $time | ("checkout", "search", "mail") as $service
    | ($time | noise($service | length)) as $luck
    | {time: ($time | todate), service: $service,
       state: (if now - $time < 600 or $luck < 0.88 then "up" elif $luck < 0.95 then "degraded" else "down" end)}],
  browsers: {Chrome: 6120, Safari: 2480, Firefox: 940, Edge: 710, Opera: 130},
  disks: [{mount: "/", used: 41}, {mount: "/var", used: 67}, {mount: "/srv", used: 88}, {mount: "/backup", used: 23}],
  hosts: [$hosts | to_entries[] as {key: $n, value: $host} | {
    host: $host, up: 1, memory: (0.35 + $n * 0.18), requests: (4200 - $n * 900),
    load: [minutes(30; 1) | wave($n; 2; 1)]
  }]
}
