"""Whole games, as they look and sound."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import SECRET, TODAY, WORKED_GAME, button, current_row, played_rows
from tests.browser.support import PLAIN_HTTP_HOST
from tests.support.client import misses


def test_a_first_visit_shows_only_board_and_keypad(page):
    daily.visit(page)
    expect(page.locator("#title")).to_have_text("No. 425 Mar 1")
    expect(page.locator("#board .row")).to_have_count(6)
    expect(daily.key(page, "joker")).to_have_text("Joker −60")
    expect(page.locator("dialog:visible, #result:visible")).to_have_count(0)


def test_the_worked_game(page, live):
    daily.visit_challenge(page, live)
    for digit in [*WORKED_GAME[0], "enter"]:
        daily.key(page, digit).click()
    expect(played_rows(page)).to_have_count(1)
    live.clock.advance(150)
    daily.guess(page, *WORKED_GAME[1:4])

    assert daily.looks(played_rows(page).first) == ["orange", "grey", "grey", "orange", "grey"]
    assert daily.looks(played_rows(page).last) == ["green", "orange", "orange", "green", "orange"]
    expect(daily.key(page, "7")).to_have_accessible_name("7, right place")
    expect(daily.key(page, "1")).to_have_accessible_name("1, no match")

    daily.guess(page, SECRET)
    expect(page.locator("#result .total")).to_have_text("520 pts")
    expect(page.locator("#elapsed")).to_have_text("2:30")
    expect(page.locator("#keypad")).to_be_hidden()


def test_a_daily_win_gives_a_score_a_countdown_and_text_to_share(new_page, live):
    page = daily.visit(new_page(permissions=["clipboard-read", "clipboard-write"]))
    code = live.daily_code(TODAY)
    daily.guess(page, *misses(code, 1))
    live.clock.advance(60)
    daily.guess(page, code)

    expect(page.locator(".breakdown dd")).to_have_text(["880", "+48", "0"])
    expect(page.locator("#result .next")).to_contain_text(re.compile(r"Next code in 1[56]:\d\d:"))
    button(page, "Share").click()
    expect(page.locator(".announcer")).to_have_text("Copied to the clipboard")
    title, _miss, win, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    (game,) = daily.player_of(page, live).get("/me/history")["games"]
    assert title == game["share"].splitlines()[0] == "Cipherday #425 2/6 · 928 points"
    assert (win, link) == ("🟩" * 5, f"{live.url}/")


def test_without_a_clipboard_the_share_text_is_shown_selected(page, live):
    daily.visit(page, live.url.replace("127.0.0.1", PLAIN_HTTP_HOST))
    assert page.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
    daily.guess(page, live.daily_code(TODAY))
    button(page, "Share").click()

    text = daily.sheet(page, "Copy").get_by_role("textbox")
    expect(text).to_have_value(re.compile("Cipherday #425 1/6"))
    assert text.evaluate("box => box.selectionEnd - box.selectionStart === box.value.length")


def test_a_loss_leads_into_free_play_which_scores_nothing(page, live):
    code = live.daily_code(TODAY)
    daily.guess(daily.visit(page), *misses(code))
    expect(page.locator("#result h2")).to_have_text("Out of tries")
    total = page.locator("#result .total").inner_text()
    assert code not in page.content()

    button(page, "Keep guessing").click()
    expect(daily.key(page, "joker")).to_have_text("Joker free")
    daily.guess(page, *misses(code, 8)[6:])
    expect(current_row(page)).to_be_in_viewport(ratio=0.9)
    daily.guess(page, code)

    expect(page.locator("#result h2")).to_have_text(f"Found at last: {code}")
    expect(page.locator("#result .total")).to_have_text(total)
    assert daily.player_of(page, live).get("/me/stats")["won"] == 0


def test_the_solution_is_still_shown_after_a_reload(page, live):
    daily.guess(daily.visit_challenge(page, live, "00712"), *misses("00712"))
    button(page, "See the solution").click()
    expect(page.locator("#result h2")).to_have_text("The code was 00712")
    page.reload()
    expect(page.locator("#result h2")).to_have_text("The code was 00712")


def test_a_joker_stays_locked_through_a_reload_and_is_charged_once(page, live):
    daily.take_joker(daily.visit_challenge(page, live))
    position = daily.looks(current_row(page)).index("locked")
    page.reload()
    locked = current_row(page).locator(".tile").nth(position)
    expect(locked).to_have_attribute("data-look", "locked")
    page.keyboard.press("Backspace")
    expect(current_row(page)).to_have_text(SECRET[position])

    daily.guess(page, SECRET[:position] + SECRET[position + 1 :])
    expect(page.locator(".breakdown dd")).to_have_text(["1000", "0", "−60"])


def test_a_refused_row_is_explained_and_stays(page, live):
    daily.guess(daily.visit_challenge(page, live), "01234")
    daily.enter(page, "0123")
    expect(page.locator("#note")).to_have_text("A guess needs five digits.")
    daily.enter(page, "4")
    expect(page.locator("#note")).to_have_text("You have already tried that code.")
    expect(current_row(page)).to_have_text("01234")
    expect(played_rows(page)).to_have_count(1)


def test_the_clock_starts_with_the_first_move(page, live):
    page.clock.install()
    daily.visit_challenge(page, live)
    page.clock.fast_forward("10:00")
    live.clock.advance(600)
    expect(page.locator("#elapsed")).to_have_text("0:00")
    daily.guess(page, "01234")
    live.clock.advance(120)
    page.clock.fast_forward("02:00")
    expect(page.locator("#elapsed")).to_have_text(re.compile(r"^2:\d\d$"))


def test_each_row_is_announced(page, live):
    daily.guess(daily.visit_challenge(page, live), "70123")
    row = "7 right place, 0 wrong place, 1 no match, 2 no match, 3 wrong place"
    announcer = page.locator("[aria-live=polite]")
    expect(announcer).to_have_text(f"{row}. 5 tries left")
    expect(played_rows(page)).to_have_accessible_name(f"Row 1: {row}")
    daily.guess(page, SECRET)
    expect(announcer).to_have_text(re.compile(r"^7 right place, .* Uncanny! 960 points$"))


def test_colours_differ_in_shape_too(page, live):
    daily.guess(daily.visit_challenge(page, live), "70123")
    shapes = (
        played_rows(page)
        .locator(".tile")
        .evaluate_all(
            """tiles => tiles.map((tile) =>
            getComputedStyle(tile).borderRadius + getComputedStyle(tile, "::after").content)"""
        )
    )
    green, orange, grey = shapes[:3]
    assert len({green, orange, grey}) == 3


@pytest.mark.parametrize(("motion", "name"), [("no-preference", "roll"), ("reduce", "none")])
def test_tiles_move_only_for_those_who_allow_it(new_page, live, motion, name):
    page = daily.visit_challenge(new_page(reduced_motion=motion), live)
    daily.guess(page, "01234")
    expect(played_rows(page).locator(".tile").first).to_have_css("animation-name", name)


def test_the_help_explains_repeated_digits_and_that_the_game_is_unofficial(page):
    button(daily.visit(page), "How to play").click()
    help_sheet = daily.sheet(page, "How to play")
    assert daily.looks(help_sheet.locator(".row")) == ["green", "grey", "grey", "green", "grey"]
    expect(help_sheet).to_contain_text("The code 75370 has two 7s")
    expect(help_sheet).to_contain_text("unofficial. It is not affiliated with the Decrypto board")


def test_a_loss_with_jokers_marks_their_tiles_and_explains_the_score(page, live, player):
    game = player.guess(player.challenge("00000"), "11111")
    for _ in range(3):
        game = player.post(f"/games/{game['id']}/jokers")
    given = {joker["position"] for joker in game["jokers"]}
    rows = ["".join("0" if at in given else digit for at in range(5)) for digit in "23456"]
    daily.show(page, live, player, player.guess(game, *rows))
    stars = [row.locator("[data-joker]").count() for row in played_rows(page).all()]
    assert stars == [0, 3, 3, 3, 3, 3]
    expect(page.locator("#result")).to_contain_text("A joker’s digits (✦) earn no points.")
