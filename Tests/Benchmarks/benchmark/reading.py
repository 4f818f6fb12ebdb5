"""What it costs to read a large CSV into a widget."""

import random
from datetime import datetime, timedelta
from pathlib import Path

from .clients import viewers
from .fanout import Figures
from .servers import scratch_folder, vitrine

WIDGETS = {"table": {"sort": "amount"}, "chart": {"x": "placed", "value": "amount"}}


def at_scale(binary: Path, scale: int) -> Figures:
    figures = {}
    for kind, keys in WIDGETS.items():
        widget = {"id": "orders", "type": kind, "source": {"type": "file", "path": "orders.csv"}} | keys
        with scratch_folder() as folder:
            (folder / "orders.csv").write_text(orders(20_000 * scale))
            with vitrine(binary, folder, [widget]) as server, viewers(server, 1) as (viewer,):
                viewer.wait_for('"phase":"ready"')
                if kind == "table":
                    viewer.wait_for('"cells"')
                figures[f"Reading a CSV of 20,000 orders into a {kind} (ms)"] = server.cpu_ms
                figures[f"The most memory that the {kind} took (MB)"] = server.peak_mb
    return figures


def orders(count: int) -> str:
    chance, start = random.Random(1), datetime(2025, 1, 1)
    lines = (
        f"ORD-{number},{start + timedelta(minutes=number):%Y-%m-%d %H:%M},Customer {chance.randrange(5000)},"
        f"{chance.choice(['paid', 'open', 'refunded'])},{chance.randrange(1, 9)},"
        f'"${chance.randrange(100, 500_000) / 100:,.2f}"\n'
        for number in range(count)
    )
    return "order,placed,customer,status,items,amount\n" + "".join(lines)
