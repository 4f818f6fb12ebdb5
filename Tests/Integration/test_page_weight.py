"""What a browser has to download before it can draw."""

import gzip
import re


def test_the_scripts_and_styles_are_served_compressed_in_under_60_kb(serve):
    server = serve()
    addresses = re.findall(r'"(assets/[^"]+\.(?:js|css))"', server.request("GET", "/").body.decode())
    assert {"assets/runtime/vitrine.js", "assets/dashboard/styles.css"} <= set(addresses)

    replies = [server.request("GET", f"/{address}", headers={"Accept-Encoding": "gzip"}) for address in addresses]
    assert all(reply.headers["Content-Encoding"] == "gzip" and gzip.decompress(reply.body) for reply in replies)
    assert sum(len(reply.body) for reply in replies) < 60_000
