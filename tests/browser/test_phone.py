"""Both pages with a share sheet, frozen in a pocket, and in front of a camera."""

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import TODAY, button
from tests.browser.phone import TOUCH, ShareSheet, frozen, scan
from tests.browser.support import SMALL_PHONE
from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage
from tests.support.client import misses

CLIPBOARD = ["clipboard-read", "clipboard-write"]
COPIED_EARLIER = "a shopping list"


def open_result(page, live):
    player = live.player()
    player.guess(player.start(), live.daily_code(TODAY))
    daily.visit(daily.sign_in(page, live, player))
    return button(page, "Share"), live.url


def open_lobby(page, live):
    table = tables.lobby(live)
    url = table.view()["url"]
    daily.sign_in(page, live, table.host).goto(url)
    return button(page, "Share the link"), url


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("open_page", [open_result, open_lobby])
def test_the_share_sheet_copies_only_when_it_is_refused(new_page, live, open_page):
    page = new_page(permissions=CLIPBOARD, **TOUCH)
    sheet = ShareSheet(page)
    share, link = open_page(page, live)
    page.evaluate("(text) => navigator.clipboard.writeText(text)", COPIED_EARLIER)

    # Shared, and then cancelled.
    for error in (None, "AbortError"):
        share.tap()
        text = sheet.offered()["text"]
        assert link in text.splitlines()[-1]
        assert live.daily_code(TODAY) not in text
        sheet.close(error)
        assert clipboard(page) == COPIED_EARLIER
        expect(page.locator(".toast, dialog")).to_have_count(0)

    share.tap()
    sheet.offered()
    sheet.close("NotAllowedError")
    expect(page.locator(".toast")).to_have_text("Copied to the clipboard")
    assert clipboard(page) == text


def test_with_the_sheet_and_the_clipboard_refused_the_link_is_shown(new_page, live):
    page = new_page(permissions=[], **TOUCH)
    sheet = ShareSheet(page)
    share, link = open_lobby(page, live)
    share.tap()
    sheet.offered()
    sheet.close("NotAllowedError")
    field = page.get_by_role("dialog").get_by_role("textbox")
    expect(field).to_have_value(link)
    expect(field).to_be_focused()


def test_another_tap_while_the_sheet_is_opening_copies_nothing(new_page, live):
    page = new_page(permissions=CLIPBOARD, **TOUCH)
    ShareSheet(page)
    share, _ = open_result(page, live)
    page.evaluate("(text) => navigator.clipboard.writeText(text)", COPIED_EARLIER)
    share.tap()
    share.tap()
    assert clipboard(page) == COPIED_EARLIER


def test_a_frozen_board_catches_up_and_keeps_its_typing(new_page, live, player):
    first, second = misses(live.daily_code(TODAY), 2)
    page = daily.visit(daily.sign_in(new_page(**TOUCH), live, player))
    page.keyboard.type(first[:2])
    with frozen(page):
        live.clock.advance(600)
    expect(daily.current_row(page)).to_have_text(first[:2])
    daily.guess(page, first[2:])

    with frozen(page):
        player.guess(player.start(), second)
        live.clock.advance(600)
    expect(daily.played_rows(page)).to_have_text([first, second])
    expect(page.locator("#elapsed")).to_contain_text("10:")


def test_a_board_frozen_overnight_wakes_to_the_new_code(new_page, live):
    page = daily.visit(new_page(**TOUCH))
    daily.guess(page, live.daily_code(TODAY))
    expect(button(page, "Share")).to_be_visible()
    with frozen(page):
        live.clock.set("2027-03-02T08:00:00Z")
    expect(page.locator("#title")).to_contain_text("No. 426")
    daily.guess(page, live.daily_code("2027-03-02"))
    expect(page.get_by_text("2-day streak")).to_be_visible()


def test_a_frozen_room_catches_up_keeps_its_typing_and_streams_again(new_page, live):
    table = tables.writing_clues(live)
    ben = TeamPage.of(new_page, live, table.guesser("white"), table.id, **TOUCH)
    ben.chat_field.fill("back in a min")
    with ben.page.expect_response("**/events") as reopened, frozen(ben.page):
        table.play_round()
        live.clock.advance(600)
    assert reopened.value.ok
    assert ben.code() == table.code("white")
    expect(ben.chat_field).to_have_value("back in a min")
    expect(ben.trouble).to_be_empty()

    ben.write_clues(["half a thou"])
    with frozen(ben.page):
        table.send_clues("black")
    ben.expect_clues(["half a thou", "", ""])
    ben.send_clues()
    assert table.view()["phase"] == "white_code"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_rooms_qr_code_is_its_link(new_page, live, theme):
    page = new_page(viewport=SMALL_PHONE, color_scheme=theme)
    _, link = open_lobby(page, live)
    assert scan(page.get_by_role("img", name="QR code")) == link


def test_a_transfers_qr_code_brings_the_player_to_the_device_that_scans_it(new_page, live):
    player = live.player(name="Night owl")
    page = daily.sign_in(new_page(viewport=SMALL_PHONE, color_scheme="dark"), live, player)
    button(daily.open_from_menu(daily.visit(page), "Your data"), "Get a transfer code").click()
    link = scan(page.get_by_role("img", name="QR code"))
    assert link.startswith(f"{live.url}/#transfer=")

    other = new_page(**TOUCH)
    other.goto(link)
    question = daily.sheet(other, "Is this you?")
    expect(question).to_contain_text("Night owl")
    button(question, "Continue").tap()
    daily.wait_for_game(other)
    assert daily.player_of(other, live).get("/me")["id"] == player.id
