"""Grafana dashboards for the invented shop's metrics."""

from ..grafana import Json, dashboard, panel

REQUESTS = "rate(http_requests_total[5m])"
BUCKETS = "sum by (le) (rate(http_request_duration_seconds_bucket[5m]))"
HOURS = {"from": "now-3h", "to": "now"}


def placed(kind: str, title: str, query: str, unit: str, place: tuple[int, int, int, int], **defaults: object) -> Json:
    grid = dict(zip("xywh", place, strict=True))
    fields = {"defaults": {"unit": unit} | defaults, "overrides": []}
    return panel(kind, query, target={"legendFormat": "__auto"}, title=title, gridPos=grid, fieldConfig=fields)


def api() -> Json:
    errors = f'sum(rate(http_requests_total{{code="500"}}[5m])) / sum({REQUESTS})'
    cpu = '1 - avg by (instance) (rate(node_cpu_seconds_total{mode="idle"}[5m]))'
    stacked = {"stacking": {"mode": "normal"}, "fillOpacity": 40}
    green = {"thresholds": {"mode": "absolute", "steps": [{"color": "green", "value": None}]}}
    return dashboard(
        placed("stat", "Requests", f"sum({REQUESTS})", "reqps", (0, 0, 8, 5), **green),
        placed("stat", "Errors", errors, "percentunit", (8, 0, 8, 5), **green),
        placed("stat", "Median latency", f"histogram_quantile(0.5, {BUCKETS})", "s", (16, 0, 8, 5), **green),
        placed("timeseries", "By service", f"sum by (service) ({REQUESTS})", "reqps", (0, 5, 16, 12), custom=stacked),
        placed("bargauge", "CPU", cpu, "percentunit", (16, 5, 8, 12), min=0, max=1, **green),
        title="Shop API",
        time=HOURS,
    )


def node() -> Json:
    return dashboard(panel("timeseries", "node_load1"), title="Hosts", time=HOURS)
