"""The HTML that Anki's backend renders, in Chromium."""

import re

import pytest
from anki_support import card_of, export_into
from support import skill, write_cards


@pytest.fixture
def card(anki, home, clock):
    write_cards(home, skill("s", "reading.read_tree"))
    export_into(anki, home, clock)
    return card_of(anki, "mine/s")


def show(page, side, classes="card"):
    """Loads one side at an address, which storage needs. Nothing leaves the browser."""
    body = f'<!doctype html><meta charset="utf-8"><body class="{classes}">{side}'
    page.unroute_all()
    page.route("**/*", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto("http://127.0.0.1/card")
    return page.locator("[data-variant]:visible").evaluate_all("v => v.map(e => e.dataset.variant)")


def test_each_review_has_new_numbers_and_both_sides_agree(browser, card):
    page, last = browser.new_page(), None
    for _ in range(6):
        (front,) = show(page, card.question())
        assert show(page, card.answer()) == [front, front]
        assert front != last
        last = front


def test_without_scripts_both_sides_show_the_first_variant(browser, card):
    page = browser.new_page(java_script_enabled=False)
    assert (show(page, card.question()), show(page, card.answer())) == (["0"], ["0", "0"])


@pytest.mark.parametrize("classes", ["card", "card nightMode"])
def test_figures_are_legible_by_day_and_night_on_a_phone(browser, card, classes):
    page = browser.new_page(viewport={"width": 360, "height": 700})
    show(page, card.answer(), classes)

    def brightness(selector, name):
        colour = page.locator(selector).first.evaluate(f"e => getComputedStyle(e).{name}")
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 765

    paper = brightness("body", "backgroundColor")
    assert (paper < 0.5) == ("night" in classes)
    for ink in (("svg text", "fill"), ("svg path", "stroke"), ("svg .chosen text", "fill")):
        assert abs(brightness(*ink) - paper) > 0.45
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
