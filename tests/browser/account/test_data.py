"""A player's settings and data: transfer, export and deletion."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import TODAY, button, played_rows
from tests.support.client import misses, refused

WARNING = "This device already has a history"


def redeem(page, code):
    page.get_by_label("Transfer code", exact=True).fill(code)
    button(page, "Use code").click()


def test_a_typed_code_moves_the_player_to_another_device_once(page, new_page, live):
    (row,) = misses(live.daily_code(TODAY), 1)
    daily.guess(daily.visit(page), row)
    button(daily.open_from_menu(page, "Your data"), "Get a transfer code").click()
    code = page.locator(".ticket code").inner_text()
    assert page.get_by_role("img", name="QR code").evaluate("qr => qr.decode().then(() => true)")

    other = daily.visit(new_page())
    daily.open_from_menu(other, "Your data")
    redeem(other, code.lower().replace("-", " "))
    expect(played_rows(other)).to_have_text([row])
    assert daily.player_of(other, live).id == daily.player_of(page, live).id

    late = daily.visit(new_page())
    data = daily.open_from_menu(late, "Your data")
    redeem(late, code)
    expect(data).to_contain_text("This code is wrong, used or expired.")


def test_a_transfer_warns_before_it_replaces_a_history(page, live, player):
    theirs, ours = misses(live.daily_code(TODAY), 2)
    player.guess(player.start(), theirs)
    code = player.post("/me/transfer-code")["transfer_code"]
    daily.guess(daily.visit(page), ours)
    daily.open_from_menu(page, "Your data")

    redeem(page, code)
    question = daily.sheet(page, "Move to this device")
    expect(question).to_contain_text(WARNING)
    button(question, "Cancel").click()
    expect(page.locator("dialog, [data-busy]")).to_have_count(1)
    assert daily.player_of(page, live).id != player.id

    redeem(page, code)
    button(question, "Replace").click()
    expect(played_rows(page)).to_have_text([theirs])


def test_a_transfer_link_asks_first_and_leaves_no_code_in_the_address(page, live, player):
    (row,) = misses(live.daily_code(TODAY), 1)
    player.guess(player.start(), row)
    page.goto(player.post("/me/transfer-code")["url"])
    question = daily.sheet(page, "Move to this device")
    expect(question).not_to_contain_text(WARNING)
    assert page.context.cookies() == []

    button(question, "Continue").click()
    expect(played_rows(page)).to_have_text([row])
    expect(page).to_have_url(f"{live.url}/")


def test_the_export_downloads_as_a_file(page, live):
    (row,) = misses(live.daily_code(TODAY), 1)
    daily.guess(daily.visit(page), row)
    with page.expect_download() as download:
        button(daily.open_from_menu(page, "Your data"), "Download my data").click()
    assert download.value.suggested_filename == "cipherday.json"
    (game,) = json.loads(download.value.path().read_bytes())["games"]
    assert (game["guesses"][0]["guess"], game["solution"]) == (row, None)


def test_deleting_asks_first_and_starts_afresh(page, live):
    daily.guess(daily.visit(page), live.daily_code(TODAY))
    erased = daily.player_of(page, live)
    button(daily.open_from_menu(page, "Your data"), "Delete my data").click()
    question = daily.sheet(page, "Delete my data")
    assert erased.get("/me/stats")["won"] == 1

    button(question, "Delete everything").click()
    expect(daily.current_row(page)).to_have_accessible_name(f"Row 1: {', '.join(['empty'] * 5)}")
    expect(page.locator("#keypad")).to_be_visible()
    with refused(401, "no_session"):
        erased.get("/me")


def test_settings_outlast_a_reload(page, live):
    settings = daily.open_from_menu(daily.visit(page), "Settings")
    settings.get_by_label("Dark").check()
    settings.get_by_label("High contrast").check()
    settings.get_by_label("Your name").fill("Night owl")
    settings.get_by_label("Time zone").select_option("Pacific/Honolulu")
    button(settings, "Save").click()
    expect(page.locator("#title")).to_have_text("No. 424 Feb 28")

    page.reload()
    expect(page.locator("#title")).to_have_text("No. 424 Feb 28")
    expect(page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    assert daily.player_of(page, live).get("/me")["name"] == "Night owl"


@pytest.mark.parametrize("way_out", ["Escape", "Back"])
def test_a_name_typed_in_settings_is_kept_on_closing_them(page, live, way_out):
    daily.open_from_menu(daily.visit(page), "Settings").get_by_label("Your name").fill("Night owl")
    page.go_back() if way_out == "Back" else page.keyboard.press(way_out)
    expect(page.locator(".announcer").get_by_text("Saved")).to_be_attached()
    assert daily.player_of(page, live).get("/me")["name"] == "Night owl"


def test_a_blank_wrong_or_own_code_is_answered_before_any_question(page, live):
    daily.guess(daily.visit(page), *misses(live.daily_code(TODAY), 1))
    own = daily.player_of(page, live).post("/me/transfer-code")["transfer_code"]
    data = daily.open_from_menu(page, "Your data")
    wrong = "This code is wrong, used or expired."
    for code, answer in (("  ", wrong), (own, "who is already here"), ("AAAA-BBBB-CCCC", wrong)):
        redeem(page, code)
        expect(data).to_contain_text(answer)
        expect(page.locator("dialog")).to_have_count(1)


def test_a_chosen_time_zone_outlasts_a_transfer(new_page, live):
    first, second = (new_page(timezone_id="Europe/Paris") for _ in range(2))
    settings = daily.open_from_menu(daily.visit(first), "Settings")
    settings.get_by_label("Time zone").select_option("Pacific/Honolulu")
    expect(first.locator("#title")).to_have_text("No. 424 Feb 28")
    player = daily.player_of(first, live)
    second.goto(player.post("/me/transfer-code")["url"])
    button(second, "Continue").click()
    expect(second.locator("#title")).to_have_text("No. 424 Feb 28")
    assert player.get("/me")["timezone"] == "Pacific/Honolulu"

    settings.get_by_label("Time zone").select_option(index=0)
    expect(first.locator("#title")).to_have_text("No. 425 Mar 1")


def test_a_replaced_player_leaves_no_ghost_in_their_group(page, live, player):
    group = player.post("/groups", {"name": "Night shift"})
    daily.visit(page)
    daily.player_of(page, live).put(f"/groups/{group['id']}/membership")
    page.goto(player.post("/me/transfer-code")["url"])
    expect(daily.sheet(page, "Move to this device")).to_contain_text("leaves its groups")
    button(page, "Replace").click()
    expect(page.locator("body > .announcer")).to_contain_text("Welcome back")
    assert player.get(f"/groups/{group['id']}")["member_count"] == 1


def test_your_data_gives_the_players_id_and_the_operators_contact(new_page, launch):
    service = launch(CIPHERDAY_CONTACT="keeper@example.org")
    page = daily.visit(new_page(base_url=service.url))
    data = daily.open_from_menu(page, "Your data")
    expect(data).to_contain_text(f"Player id {daily.player_of(page, service).id}")
    expect(data.get_by_role("link")).to_have_attribute("href", "mailto:keeper@example.org")
