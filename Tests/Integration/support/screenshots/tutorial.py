"""Walks through the tutorial with a browser for a TV and a real ntfy, and photographs it on the way."""

from playwright.sync_api import expect

from ..access import sign_in
from ..manual import TUTORIAL, commands, examples
from ..receivers import Ntfy
from ..server import Server
from ..web import eventually
from .past import Site
from .studio import ZONE, Studio, makes, pointed, run_line

TV = (960, 540)


@makes("tutorial/board", "tutorial/pairing", "tutorial/takeover")
def tutorial(studio: Studio) -> None:
    first, network, last = examples(TUTORIAL, "yaml")
    version, push, check, token, pair, message, notify, fail, mend = commands(TUTORIAL)
    site, ntfy = {"https://example.com": studio.keep(Site()).url}, studio.keep(Ntfy(studio.folder))
    ntfy.start()

    server = studio.keep(Server(studio.folder, pointed(first, site), {"TZ": ZONE})).start()
    run_line(server, version)
    run_line(server, push)
    page = studio.open(server.url, (1100, 660))
    page.wait_for_timeout(60_000)  # for the chart to fill
    studio.save(page, "tutorial/board")
    run_line(server, check)

    server.stop()
    server.configure(pointed(first + network, site))
    server.start()
    screen = studio.open(f"{server.url}/kiosk", TV)
    studio.save(screen, "tutorial/pairing")
    run_line(server, pair.replace("CODE", screen.locator(".pairing-code").inner_text().replace(" ", "")))
    expect(screen.locator(".kiosk > header h1")).to_have_text("Ops")
    run_line(server, message)
    expect(screen.locator(".message")).to_be_visible()

    server.configure(pointed(last, site | {"https://ntfy.sh/your-long-topic": ntfy.url}))
    run_line(server, notify)
    expect(screen.locator(".message")).to_be_hidden()
    run_line(server, fail)
    expect(screen.locator(".takeover")).to_be_visible()
    studio.save(screen, "tutorial/takeover")
    eventually(lambda: len(ntfy.messages) == 2, "the alert")

    admin = studio.open(server.url, TV, sign_in(server, "", run_line(server, token).strip()))
    admin.get_by_role("button", name="Acknowledge").click()
    expect(screen.locator(".takeover")).to_be_hidden()
    run_line(server, mend)
    eventually(lambda: "has recovered" in ntfy.messages[-1]["title"], "the end of the alert")
