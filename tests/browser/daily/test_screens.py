"""Every screen is accessible, and fits the smallest phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.tour import tour
from tests.browser.support import (
    PHONE,
    SIDEWAYS_PHONE,
    SMALL_PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
)

_OUT_OF_PLACE = """() => [...document.querySelectorAll(
    "header button, main button, #board, #result, #note")].filter((part) => {
        const { top, left, bottom, right } = part.getBoundingClientRect();
        const isCut = part.scrollWidth > part.clientWidth + 1;
        return isCut || top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
    }).map((part) => part.outerHTML)"""
_LEFT_UNWORDED = re.compile(r"{\w+}|\b(error|help|stats|group|coach)\.\w|undefined|null|NaN")


def assert_worded_and_fitting(page, screen):
    assert not _LEFT_UNWORDED.search(page.locator("body").inner_text()), screen
    for size in (SIDEWAYS_PHONE, SMALL_PHONE):
        page.set_viewport_size(size)
        assert_no_sideways_scroll(page)
        assert page.evaluate(_OUT_OF_PLACE) == [], (screen, size)
        expect(page.locator("#board .row").last).to_be_in_viewport(ratio=0.9)


def test_every_screen_passes_axe_and_fits_a_small_phone_either_way_up(page, live):
    for screen in tour(page, live):
        assert_worded_and_fitting(page, screen)
        assert_accessible(page)


def test_every_screen_fits_in_french_too(new_page, live):
    page = new_page(locale="fr-FR")
    for screen in tour(page, live):
        assert_worded_and_fitting(page, screen)


def enlarge(page, how):
    """Zooming to 200% halves the screen in CSS pixels."""
    zoom = 2 if how == "zoom" else 1
    page.set_viewport_size({side: pixels // zoom for side, pixels in PHONE.items()})
    page.evaluate("(size) => (document.documentElement.style.fontSize = size)", f"{200 // zoom}%")


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_every_screen_holds_at_twice_the_zoom_or_text_size(new_page, live, locale):
    page = new_page(locale=locale)
    for screen in tour(page, live):
        for how in ("zoom", "text"):
            enlarge(page, how)
            assert_no_sideways_scroll(page)
            if screen in ("empty board", "mid-game", "refusal", "free play"):
                assert page.evaluate(_OUT_OF_PLACE) == [], (screen, how)


def test_the_longest_note_leaves_the_keypad_in_view_when_enlarged(new_page, live):
    page = daily.visit_challenge(new_page(locale="fr-FR"), live)
    expect(page.locator("#note .link")).to_be_visible()
    for how in ("zoom", "text"):
        enlarge(page, how)
        assert_no_sideways_scroll(page)
        assert page.evaluate(_OUT_OF_PLACE) == [], how


def test_forced_colours_keep_the_rows_and_their_empty_cells_visible(new_page, live):
    page = daily.visit_challenge(new_page(forced_colors="active"), live)
    daily.guess(page, "70123")
    canvas = page.evaluate("getComputedStyle(document.body).backgroundColor")
    rows = page.locator("#board .row")
    expect(rows.last).to_have_css("border-top-width", "1px")
    expect(daily.current_row(page)).to_have_css("border-top-width", "3px")
    fill = "(tile, part) => getComputedStyle(tile, part).backgroundColor"
    assert rows.last.locator(".tile").first.evaluate(fill, "::before") != canvas
    green, orange, grey = (rows.first.locator(".tile").nth(at).evaluate(fill) for at in range(3))
    assert len({green, orange, grey}) == 3
