"""Double taps and held keys count once."""

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import SECRET, button, current_row
from tests.browser.support import SMALL_PHONE, double_tap, hold
from tests.support.client import misses


@pytest.fixture
def phone(new_page):
    return new_page(has_touch=True)


def jokers_taken(page, live):
    """Plays a row first, by when every joker has been answered."""
    expect(current_row(page).locator("[data-look=locked]").first).to_be_visible()
    daily.key(page, "9").click()
    daily.guess(page, "999")
    return len(daily.player_of(page, live).get("/games")["games"][0]["jokers"])


@pytest.mark.parametrize("has_touch", [True, False])
def test_a_double_tap_never_confirms_a_deletion(new_page, live, has_touch):
    page = new_page(has_touch=has_touch, viewport=SMALL_PHONE)
    data = daily.open_from_menu(daily.visit(page), "Your data")
    player = daily.player_of(page, live)
    opener, confirm = button(data, "Delete my data"), button(page, "Delete everything")
    opener.click()
    target = confirm.bounding_box()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(1)
    # Scrolls the first button to where the second will appear.
    offset = opener.bounding_box()["y"] - target["y"]
    data.locator(".dialog-body").evaluate("(body, offset) => body.scrollBy(0, offset)", offset)
    assert opener.bounding_box()["y"] == pytest.approx(target["y"], abs=2)

    double_tap(opener, across=0.8)
    expect(confirm).to_be_visible()
    assert player.get("/me")["id"] == player.id


def test_a_double_tap_on_joker_buys_one(phone, live):
    double_tap(daily.key(daily.visit_challenge(phone, live), "joker"), gap_ms=250)
    assert jokers_taken(phone, live) == 1


def test_a_double_tap_on_keep_guessing_presses_no_key(phone, live):
    daily.guess(daily.visit_challenge(phone, live), *misses(SECRET))
    double_tap(button(phone, "Keep guessing"), gap_ms=250)
    expect(current_row(phone)).to_be_visible()
    daily.guess(phone, "99999")
    assert daily.player_of(phone, live).get("/games")["games"][0]["jokers"] == []


def test_enter_held_on_joker_buys_one(page, live):
    daily.key(daily.visit_challenge(page, live), "joker").focus()
    hold(page, "Enter", repeats=12)
    assert jokers_taken(page, live) == 1


def test_enter_pressed_twice_on_joker_buys_one(page, live):
    daily.key(daily.visit_challenge(page, live), "joker").focus()
    page.keyboard.press("Enter", delay=200)
    page.keyboard.press("Enter")
    assert jokers_taken(page, live) == 1


def test_a_quick_tap_elsewhere_counts(page, live):
    daily.visit(page)
    for name in ("1", "enter", "2"):
        box = daily.key(page, name).bounding_box()
        page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(current_row(page)).to_have_text("12")
