"""A calendar and a forecast that could be real."""

from datetime import UTC, datetime, timedelta

from ..calendars import Shelf, calendar, event
from ..stand_ins import OpenMeteo


class MildWeather(OpenMeteo):
    CODES = (2, 1, 0, 2, 3, 61, 80)


def diary(plans: dict[str, tuple[int, str]]) -> Shelf:
    """Each title has its start, in hours from now, and its place."""
    hour, shelf = datetime.now(UTC).replace(minute=0, second=0), Shelf()
    shelf.content = calendar(
        *(
            event(title, f"DTSTART:{hour + timedelta(hours=n):%Y%m%dT%H%M%SZ}", "DURATION:PT90M", f"LOCATION:{place}")
            for title, (n, place) in plans.items()
        )
    )
    return shelf
