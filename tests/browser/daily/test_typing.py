"""Keyboards, pastes and taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import SECRET, current_row, played_rows

_PRESS = """(init) => document.body.dispatchEvent(
    new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true }))"""


def press(page, **event):
    """A key of any layout. True if the browser is left to handle it."""
    return page.evaluate(_PRESS, event)


def moves_sent(page):
    sent = []
    page.on("request", lambda request: sent.append(request.url.rpartition("/")[2]))
    return lambda: [name for name in sent if name in ("guesses", "jokers")]


def test_enter_after_a_click_on_joker_plays_the_row(page, live):
    sent = moves_sent(page)
    daily.take_joker(daily.visit_challenge(page, live))
    daily.guess(page, "1111")
    assert sent() == ["jokers", "guesses"]


def test_enter_pressed_twice_plays_one_row(page, live):
    sent = moves_sent(page)
    daily.enter(daily.visit_challenge(page, live), "01234\n")
    expect(played_rows(page)).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#note .problem")).to_have_count(0)
    daily.guess(page, "56789")
    assert sent() == ["guesses", "guesses"]


def test_browser_shortcuts_are_left_alone(page):
    daily.visit(page)
    assert press(page, key="0", code="Digit0", ctrlKey=True)
    assert press(page, key="1", code="Digit1", metaKey=True)
    page.keyboard.type("9")
    expect(current_row(page)).to_have_text("9")


def test_azerty_and_the_numeric_pad_type_digits(page):
    daily.visit(page)
    press(page, key="è", code="Digit7")
    press(page, key="5", code="Digit5", shiftKey=True)
    press(page, key="3", code="Numpad3")
    press(page, key="Home", code="Numpad7")
    press(page, key="à", code="Digit0")
    expect(current_row(page)).to_have_text("75370")


@pytest.mark.parametrize("text", ["75370", " 7-5 3 7-0\n", "٧٥٣٧٠", "\u200e75370", "“７５𝟛𝟟𝟘”"])
def test_a_pasted_code_fills_the_row(new_page, text):
    page = daily.visit(new_page(permissions=["clipboard-write"]))
    page.keyboard.type("12")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")
    expect(current_row(page)).to_have_text("75370")


def test_a_double_tap_types_twice_and_does_not_zoom(new_page):
    page = daily.visit(new_page(has_touch=True, is_mobile=True))
    seven = daily.key(page, "7")
    box = seven.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(current_row(page)).to_have_text("77")
    expect(seven).to_have_css("touch-action", "manipulation")
    assert page.evaluate("visualViewport.scale") == 1


def test_the_keys_on_screen_work_from_a_keyboard(page):
    four = daily.key(daily.visit(page), "4")
    four.press("Enter")
    page.keyboard.press("Space")
    expect(current_row(page)).to_have_text("44")
    expect(four).to_be_focused()


def test_a_sheet_keeps_the_keyboard_and_gives_the_focus_back(page):
    opener = daily.button(daily.visit(page), "How to play")
    opener.press("Enter")
    daily.sheet(page, "How to play")
    page.keyboard.type("123")
    daily.close_sheet(page)
    expect(opener).to_be_focused()
    page.keyboard.type("9")
    expect(current_row(page)).to_have_text("9")


def test_enter_plays_the_row_after_the_help_is_closed_with_the_mouse(page, live):
    daily.visit_challenge(page, live).keyboard.type("01234")
    daily.button(page, "How to play").click()
    daily.button(daily.sheet(page, "How to play"), "Close").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(played_rows(page)).to_have_text(["01234"])

    page.keyboard.type("56789")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    daily.sheet(page, "Menu")


def test_rows_typed_ahead_of_the_server_are_shown_and_played_in_turn(page, live):
    held = daily.hold_back(daily.visit_challenge(page, live), "**/guesses")
    page.keyboard.type("01234\n56789\n307")
    expect(page.locator("#board")).to_have_text("0123456789307")
    for _ in range(2):
        daily.next_held(page, held).continue_()
    expect(played_rows(page)).to_have_text(["01234", "56789"])
    expect(current_row(page)).to_have_text("307")


def test_a_refusal_holds_back_the_rows_typed_behind_it(page, live):
    daily.guess(daily.visit_challenge(page, live), "01234")
    held = daily.hold_back(page, "**/guesses")
    page.keyboard.type("01234\n56789\n")
    daily.next_held(page, held).continue_()
    expect(page.locator("#note")).to_have_text("You have already tried that code.")
    page.unroute_all()
    page.keyboard.press("Backspace")
    daily.guess(page, "5")
    expect(played_rows(page)).to_have_text(["01234", "01235"])
    expect(current_row(page)).to_have_text("56789")


def test_keys_pressed_while_the_game_loads_are_kept(page):
    held = daily.hold_back(page, "**/api/v1/games")
    page.goto("/")
    start = daily.next_held(page, held)
    page.keyboard.type("123")
    start.continue_()
    expect(current_row(page)).to_have_text("123")


def with_first_digit_locked(page, live, player):
    """Secret 08625, with all but the first digit found, so that a joker must reveal the 0."""
    game = player.guess(player.challenge("08625"), "18625")
    player.post(f"/games/{game['id']}/jokers")
    return daily.visit(daily.sign_in(page, live, player), f"/?game={game['id']}")


@pytest.mark.parametrize("keys", ["08625", "8625"])
def test_a_locked_digit_may_be_typed_or_skipped(page, live, player, keys):
    daily.guess(with_first_digit_locked(page, live, player), keys)
    expect(played_rows(page).last).to_have_text("08625")


def test_a_whole_code_that_contradicts_the_joker_costs_no_try(page, live, player):
    daily.enter(with_first_digit_locked(page, live, player), "28625")
    expect(page.locator("#note")).to_have_text("The joker put 0 in position 1.")
    expect(current_row(page)).to_have_text("28625")
    expect(played_rows(page)).to_have_count(1)


def test_a_joker_leaves_the_other_typed_digits_where_they_are(page, live):
    daily.visit_challenge(page, live).keyboard.type("12468")
    daily.take_joker(page)
    at = daily.looks(current_row(page)).index("locked")
    expect(current_row(page)).to_have_text("12468"[:at] + SECRET[at] + "12468"[at + 1 :])
