"""What browser tests share."""

import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
INSECURE_HOST = "table.test"
"""Reaches loopback, but is no secure context. Give it to a server in TABLESCRIBE_PUBLIC_URL."""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
_VIOLATIONS = "async (options) => (await axe.run(options)).violations"


def skirmish(server, **body):
    """A short unfinished record with a secret, a note, a conflict and a failed check."""
    return server.api.create(
        text=Path(__file__).with_name("skirmish.game").read_text(encoding="utf-8"), **body
    )


def visit(page, address):
    """Opens a page and waits until it is built."""
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("main:not([aria-busy])")
    return page


def board_of(page, server, text, query):
    """The board of a record made from `text`, at the step and viewpoint that `query` names."""
    record = server.api.create(text=text)
    visit(page, f"/records/{record.id}?{query}#token={record.tokens['scribe']}")
    return page.locator("svg[data-game]")


def expect_step(page, frame):
    expect(page.locator(".step-count")).to_have_text(re.compile(f"^{frame} /"))


def assert_accessible(page):
    """axe finds no fault of any weight in either theme, and the page does not scroll sideways."""
    page.evaluate(Axe().axe_script)
    # A theme changes only colours, so one of the two needs only the rules about them.
    for theme, options in (("dark", {"runOnly": COLOUR_RULES}), ("light", {})):
        page.emulate_media(color_scheme=theme)
        violations = page.evaluate(_VIOLATIONS, options | {"resultTypes": ["violations"]})
        faults = [
            (one["id"], node["html"], node["failureSummary"]) for one in violations for node in one["nodes"]
        ]
        assert faults == [], f"in the {theme} theme: {faults}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
