"""The words, numbers and dates of a wall that has a locale."""

import re

import pytest
from playwright.sync_api import expect
from support.board import widget
from support.server import CHECKOUT

LANGUAGES = ["de", "es", "fr", "ja", "zh"]
TEXT = r'"((?:[^"\\]|\\.)*)"'
PLACE = r"\{\w+\}"


def tables(language):
    """That of the page's phrases, and that of the server's."""
    parts = (CHECKOUT / f"Public/locales/{language}.js").read_text().split("const ")[1:]
    return [
        {a or b: text for a, b, text in re.findall(rf"^  (?:{TEXT}|(\w+)):\s+{TEXT}", part, re.M)} for part in parts
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_table_lacks_a_phrase_or_has_one_too_many(language):
    scripts = "".join(file.read_text() for file in (CHECKOUT / "Public").rglob("*.js"))
    of_the_page, of_the_server = tables(language)
    assert not re.findall(r'\bt\(\s*[^"\s].*', scripts), "a phrase has to be written out"
    assert set(of_the_page) == set(re.findall(rf"\bt\(\s*{TEXT}", scripts))
    assert set(of_the_server) == set(tables("de")[1]) and len(of_the_server) > 90
    for phrase, text in (of_the_page | of_the_server).items():
        assert text and sorted(re.findall(PLACE, text)) == sorted(re.findall(PLACE, phrase)), phrase


def test_every_kind_of_weather_and_every_named_period_has_words():
    sources = CHECKOUT / "Sources/Dashboard"
    weather = re.findall(rf"\d+: {TEXT}", next(sources.rglob("Forecast.swift")).read_text())
    periods = re.findall(rf'"now\S* now\S*": {TEXT}', next(sources.rglob("TimeRange.swift")).read_text())
    of_the_page, of_the_server = tables("de")
    assert len(weather) > 20 and len(periods) > 5 and {*weather, *periods} <= {*of_the_page, *of_the_server}


@pytest.mark.parametrize(
    ("locale", "figure", "level", "note"),
    [
        ("de", "1.234,5", "Kritisch", "25 von 1.200 Zeilen"),
        ("de_CH", "1’234.5", "Kritisch", "25 von 1’200 Zeilen"),
        ("fr", "1 234,5", "Critique", "25 lignes sur 1 200"),
        ("es", "1234,5", "Crítico", "25 de 1200 filas"),
        ("ja", "1,234.5", "重大", "1,200行中25行"),
        ("zh-CN", "1,234.5", "严重", "25 / 1,200 行"),
        ("nl", "1.234,5", "Critical", "25 of 1.200 rows"),
    ],
)
def test_a_locale_sets_numbers_and_words_but_not_the_users_text_or_the_api(board, locale, figure, level, note):
    data = {"value": 1234.5, "items": [{"label": str(n)} for n in range(1200)]}
    number = widget("number", title="Warning", caption="Since Monday", critical="> 5")
    card = board.open(data, number, widget("list"), locale=locale)
    expect(card.locator(".figure")).to_have_text(re.compile(f"^{figure}$".replace("’", "['’]").replace(" ", r"\s")))
    expect(card.locator("header")).to_contain_text(level)
    expect(card.locator("h2")).to_have_text("Warning")
    expect(card.locator(".number .caption")).to_have_text("Since Monday")
    expect(board["list"].locator(".data-note")).to_have_text(re.compile(note.replace("’", "['’]").replace(" ", r"\s")))
    assert board.server.request("GET", "/api/widgets/number/data").json["health"]["level"] == "critical"


def test_a_new_locale_reaches_an_open_page_and_rounds_no_figure_that_it_cannot_abbreviate(board):
    gauge = widget("gauge", max=200000)
    card = board.open({"value": 123456}, gauge, widget("clock", source=None))
    expect(card.locator(".figure")).to_have_text(re.compile("123.5k", re.I))
    board.server.configure(board.configuration(gauge, widget("clock", source=None), locale="de"))
    expect(card.locator(".figure")).to_have_text("123.456")
    expect(board["clock"].locator(".number .caption")).to_have_text(re.compile(r"^(\w+tag|Mittwoch), \d+\. "))
    expect(board.page.locator("html")).to_have_attribute("lang", "de")
