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


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def row_of(page):
    """The current row, with _ for an empty tile."""
    return "".join(tile or "_" for tile in current_row(page).locator(".tile").all_inner_texts())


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


def test_a_pasted_code_fills_the_row(new_page):
    page = daily.visit(new_page(permissions=["clipboard-write"]))
    for text in ("75370", " 7-5 3 7-0\n", "٧٥٣٧٠", "\u200e75370", "“７５𝟛𝟟𝟘”"):
        page.keyboard.press("Backspace")
        expect(current_row(page)).not_to_have_text("75370")
        paste(page, text)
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
    return daily.show(page, live, player, game)


@pytest.mark.parametrize("keys", ["08625", "8625"])
def test_a_locked_digit_may_be_typed_or_skipped(page, live, player, keys):
    daily.guess(with_first_digit_locked(page, live, player), keys)
    expect(played_rows(page).last).to_have_text("08625")


def test_a_digit_too_many_never_displaces_a_jokers(new_page, live, player):
    page = with_first_digit_locked(new_page(permissions=["clipboard-write"]), live, player)
    page.keyboard.type("12689")
    assert row_of(page) == "01268"
    paste(page, "28625")
    expect(page.locator("#note")).to_have_text("The joker put 0 in position 1.")
    assert row_of(page) == "01268"


def test_by_keyboard_enter_plays_the_row_that_a_joker_completed(page, live, player):
    daily.show(page, live, player, player.guess(player.challenge("08625"), "08620"))
    page.keyboard.type("0862")
    daily.key(page, "joker").press("Enter")
    expect(current_row(page)).to_have_text("08625")
    page.keyboard.press("Enter")
    expect(page.locator("#result h2")).to_have_text("Cracked with a joker")


def test_any_tile_can_be_typed_in(page):
    daily.visit(page)
    announcer = page.locator(".announcer")
    daily.button(page, "Position 3: empty").click()
    expect(announcer).to_have_text("Position 3: empty. empty empty empty empty empty")
    for keys, row in (
        ("7", "__7__"),
        ("Space 9", "__7_9"),
        # Past the end, typing goes on in the gaps.
        ("1 2", "127_9"),
        ("Enter", "127_9"),
        ("4 5", "12749"),
        ("ArrowLeft ArrowLeft ArrowLeft 0 0", "12009"),
        ("ArrowLeft ArrowLeft Backspace", "12_09"),
        ("ArrowRight Space", "12__9"),
    ):
        for key in keys.split():
            page.keyboard.press(key)
        assert row_of(page) == row, keys
    expect(announcer).to_have_text("Position 5: 9. 1 2 empty empty 9")
    expect(page.get_by_role("button", pressed=True)).to_have_accessible_name("Position 5: 9 typed")
    expect(played_rows(page)).to_have_count(0)


def test_the_cursor_never_rests_on_a_jokers_tile(page, live, player):
    with_first_digit_locked(page, live, player).keyboard.type("8")
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    current_row(page).locator(".tile").first.click()
    page.keyboard.type("3")
    assert row_of(page) == "03___"


def test_a_joker_waits_its_turn_and_so_do_the_keys_behind_it(page, live):
    sent = moves_sent(page)
    held = daily.hold_back(daily.visit_challenge(page, live), "**/guesses")
    daily.enter(page, "01234")
    daily.key(page, "joker").click()
    daily.enter(page, "9999")
    for _ in range(2):
        daily.next_held(page, held).continue_()
    expect(played_rows(page)).to_have_count(2)
    assert sent() == ["guesses", "jokers", "guesses"]
    assert played_rows(page).last.text_content().count("9") == 4


def test_a_refusal_calls_off_the_joker_behind_it_and_keeps_the_digits(page, live, player):
    daily.show(page, live, player, player.guess(player.challenge(SECRET), "01234"))
    sent, held = moves_sent(page), daily.hold_back(page, "**/guesses")
    daily.enter(page, "01234")
    daily.key(page, "joker").click()
    page.keyboard.type("99")
    daily.next_held(page, held).continue_()
    expect(page.locator("#note")).to_have_text("You have already tried that code.")
    expect(page.locator("#board")).to_have_text("012340123499")
    assert sent() == ["guesses"]


def test_enter_does_not_reopen_a_sheet_closed_over_a_finished_game(page, live, player):
    daily.show(page, live, player, player.guess(player.challenge(SECRET), SECRET))
    daily.button(page, "Statistics").click()
    daily.sheet(page, "Statistics")
    daily.close_sheet(page)
    page.evaluate("addEventListener('click', () => (window.wasClicked = true))")
    page.keyboard.press("Enter")
    assert not page.evaluate("window.wasClicked")


def test_a_joker_leaves_the_other_typed_digits_where_they_are(page, live):
    daily.visit_challenge(page, live).keyboard.type("12468")
    daily.take_joker(page)
    at = daily.looks(current_row(page)).index("locked")
    expect(current_row(page)).to_have_text("12468"[:at] + SECRET[at] + "12468"[at + 1 :])
