"""The picture of each recipe, from the configuration on its page."""

import time
from datetime import datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from ..access import ADMIN, share
from ..clock import FakeClock
from ..daemons import PASSWORD, Mosquitto, Postgres
from ..grafana import save
from ..issuer import CLIENT_SECRET, ScriptedIssuer, single_sign_on
from ..pushing import push
from ..receivers import MailServer
from ..tls import Certificates
from ..web import eventually
from . import dashboards
from .household import MildWeather, diary
from .metrics import prometheus
from .past import STEPS, Site, relive
from .studio import ZONE, Studio, makes, run_line

TV = (1600, 900)
PROMETHEUS = "http://prometheus:9090"
ORDERS = """
select setseed(0.4);
create table orders as select now() - random() ^ 1.1 * interval '15 days' as placed,
    (array['North', 'North', 'South', 'West', 'East'])[1 + floor(random() * 5)] as region,
    (array['Kettle', 'Hand grinder', 'Scales', 'Espresso beans', 'Mug', 'Filter papers'])[1 + n % 6] as product,
    (array[74.9, 59, 38, 14.5, 11, 4.2])[1 + n % 6] * (1 + n % 5 / 3) as total
from generate_series(1, 1400) as n
"""


@makes("overview")
def service_wall(studio: Studio) -> None:
    server = studio.server(studio.example({PROMETHEUS: prometheus(studio)})).start()
    for version, minutes in {"v2.8.0": 84, "v2.8.1": 58}.items():
        push(server, "deploys", {"text": version, "time": round(time.time() - minutes * 60) * 1000})
    studio.save(studio.open(f"{server.url}/kiosk/production", TV, scale=1.2))


@makes("recipes/grafana-on-tvs")
def grafana_on_tvs(studio: Studio) -> None:
    now = datetime.now(ZoneInfo("Europe/Berlin"))
    last_tuesday = (now - timedelta(days=now.weekday() + 6)).replace(hour=14, minute=21, second=0)
    behind, clock = round(now.timestamp() - last_tuesday.timestamp()), FakeClock(studio.folder)
    clock.set(f"-{behind}")
    save(studio.folder / "dashboards/api.json", dashboards.api())
    save(studio.folder / "dashboards/node.json", dashboards.node())
    server = studio.serve(studio.example({PROMETHEUS: prometheus(studio, behind)}), clock.env)
    screen = studio.open(run_line(server, "vitrine display add Office office").strip(), TV)
    expect(screen.locator(".kiosk > header h1")).to_have_text("Shop API")
    studio.save(screen)


@makes("recipes/fleet")
def fleet(studio: Studio) -> None:
    server = studio.serve(studio.example({PROMETHEUS: prometheus(studio)}))
    studio.save(studio.open(server.url, (1280, 820)))


@makes("recipes/status-page")
def status_page(studio: Studio) -> None:
    sites = {name: studio.keep(Site()) for name in ("shop", "search", "help", "api")}
    addresses = {f"https://{name}.example.com": site.url for name, site in sites.items()}
    server = studio.server(studio.example(addresses | {"files.example.com:22": urlsplit(sites["help"].url).netloc}))
    outages = {"api": (50, 51), "help": (118,), "search": (STEPS,)}

    def fail_some(step: int) -> None:
        for name, steps in outages.items():
            sites[name].status = 502 if step in steps else 200

    relive(server, timedelta(days=30), fail_some)
    eventually(lambda: server.request("GET", "/api/alerts", headers=ADMIN).json, "the alert")
    link = urlsplit(share(server, board="status")["url"])
    studio.save(studio.open(f"{server.url}{link.path}?{link.query}", (900, 680)))


@makes("recipes/nightly-job")
def nightly_job(studio: Studio) -> None:
    certificates = Certificates(studio.folder)
    certificates.make("authority")
    certificates.make("mail", issuer="authority")
    mail = studio.keep(MailServer(certificates.pem("mail"), certificates.key("mail"), "starttls"))
    mail.start()
    config = studio.example({"smtp://mail.example.com:587": mail.url})
    server = studio.server(config, {"MAIL_PASSWORD": mail.PASSWORD, "SSL_CERT_FILE": certificates.pem("authority")})

    def call(job: str, ending: str = "0") -> None:
        assert server.request("GET", f"/api/heartbeats/secret-{job}_TOKEN/{ending}").status < 300

    def run_jobs(step: int) -> None:
        if step % 25 == 0:
            call("BACKUP")
            call("INVOICES", "0" if step < 175 else "1")
            if step < 175:
                call("STOCK")

    relive(server, timedelta(days=7.2), run_jobs)
    page = studio.open_as("", server, "/", (900, 520))
    # A start excuses a late call for one period, up to ten minutes. A short period gets that over with.
    for period in ("1s", "1d"):
        server.configure(config.replace('STOCK_TOKEN}", every: 1d', f'STOCK_TOKEN}}", every: {period}'))
        expect(page.get_by_text("2 down")).to_be_visible()
    eventually(lambda: mail.mails, "the mail")
    studio.save(page)


@makes("recipes/restart-button")
def restart_button(studio: Studio) -> None:
    sites = {f"http://app.internal:{port}": studio.keep(Site()) for port in (8001, 8002, 8003)}
    (studio.folder / "restart").write_text('#!/bin/sh\necho "Restarted $1."\n')
    (studio.folder / "restart").chmod(0o755)
    server = studio.server(studio.example({address: site.url for address, site in sites.items()}))
    search = sites["http://app.internal:8002"]
    relive(server, timedelta(days=1), lambda step: setattr(search, "status", 503 if step > STEPS - 2 else 200))
    page = studio.open_as("on-call", server, "/", (900, 420))
    expect(page.get_by_text("Critical").first).to_be_visible()
    page.get_by_text("search", exact=True).click()
    expect(page.get_by_role("button", name="Restart")).to_be_visible()
    studio.save(page)
    page.get_by_role("button", name="Restart").click()
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_text("Restarted search.").filter(visible=True)).to_be_visible()


@makes("recipes/sales-database")
def sales_database(studio: Studio) -> None:
    database = studio.keep(Postgres())
    database.run(ORDERS)
    config = studio.example({"db.internal": f"127.0.0.1:{database.port}"})
    studio.save(studio.open(studio.serve(config, {"DB_PASSWORD": PASSWORD}).url, (1280, 720)))


@makes("recipes/sales-spreadsheet")
def sales_spreadsheet(studio: Studio) -> None:
    studio.save(studio.open(studio.serve(studio.example()).url, (1280, 720)))


@makes("recipes/team-board")
def team_board(studio: Studio) -> None:
    issuer = studio.keep(ScriptedIssuer())
    issuer.claims |= {"preferred_username": "accounts", "groups": ["staff", "finance"]}
    # Without a public address, signing in stays at the one on loopback.
    config = studio.example({"https://id.example.com": issuer.url, "public-url: https://wall.example.com": ""})
    server = studio.serve(config, {"OIDC_SECRET": CLIENT_SECRET})
    studio.save(studio.open(f"{server.url}/boards/finance", (1100, 290), single_sign_on(server), scale=1.2))


@makes("recipes/home")
def home(studio: Studio) -> None:
    broker, weather, router = studio.keep(Mosquitto()), studio.keep(MildWeather(ZONE)), studio.keep(Site())
    for room, degrees in {"Bedroom": 18.2, "Kitchen": 21.5, "Office": 20.4}.items():
        broker.publish(f"home/{room}/temperature", degrees)
    broker.publish("home/lamp/state", "ON")
    plans = {"Boiler service": (0, "Cellar"), "Choir": (5, "Town hall"), "Dentist": (19, ""), "Market": (44, "Square")}
    addresses = {
        "mqtt://broker.local": broker.url,
        "type: weather, latitude": f'type: weather, url: "{weather.url}", latitude',
        "https://calendar.example.com": studio.keep(diary(plans)).url,
        "http://router.local": router.url,
    }
    studio.save(studio.open_as("family", studio.serve(studio.example(addresses)), "/", (1280, 860)))
