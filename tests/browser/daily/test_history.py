"""Back, Forward and reloading."""

from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import SECRET, button


def expect_board(page):
    expect(page.locator("dialog")).to_have_count(0)
    daily.wait_for_game(page)


def test_back_and_forward_retrace_the_screens_and_a_reload_keeps_one(page, live, player):
    player.post("/groups", {"name": "Night shift"})
    daily.visit(daily.sign_in(page, live, player))
    button(daily.open_from_menu(page, "Groups"), "Night shift").click()
    daily.sheet(page, "Night shift")
    page.reload()
    daily.sheet(page, "Night shift")

    for title in ("Groups", "Menu"):
        page.go_back()
        daily.sheet(page, title)
    page.go_back()
    expect_board(page)
    for title in ("Menu", "Groups", "Night shift"):
        page.go_forward()
        daily.sheet(page, title)


def test_closing_a_screen_leaves_no_entry_for_back_to_stop_at(page):
    page.goto("/manifest.webmanifest")
    daily.open_from_menu(daily.visit(page), "Settings")
    daily.close_sheet(page)
    page.go_back()
    assert page.url.endswith("/manifest.webmanifest")


def test_back_closes_the_coach_and_keeps_its_game(page, live):
    daily.guess(daily.visit(page), live.daily_code(daily.TODAY))
    daily.guess(daily.visit_challenge(page, live), SECRET)
    button(page, "Coach").click()
    daily.sheet(page, "Coach")
    page.reload()
    expect(daily.sheet(page, "Coach").locator(".tiles")).to_have_text(SECRET)
    page.go_back()
    expect_board(page)
    expect(page.locator("#title")).to_have_text("Challenge")


def test_back_cancels_a_question_and_nothing_brings_it_back(page, live):
    data = daily.open_from_menu(daily.visit(page), "Your data")
    player = daily.player_of(page, live)
    for leave in (page.go_back, page.reload):
        button(data, "Delete my data").click()
        daily.sheet(page, "Delete my data")
        leave()
        daily.sheet(page, "Your data")
        expect(page.locator("dialog")).to_have_count(1)
    page.go_back()
    daily.sheet(page, "Menu")
    assert player.get("/me")["id"] == player.id


def test_a_linked_screen_has_the_board_behind_it(page, live, player):
    group = player.post("/groups", {"name": "Night shift"})
    daily.sheet(daily.visit(page, group["url"]), "Night shift")
    expect(page).to_have_url(group["url"])
    page.go_back()
    expect_board(page)
    expect(page).to_have_url(f"{live.url}/")
