"""A player's settings and data: export and deletion."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import TODAY, button
from tests.support.client import misses, refused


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


def test_your_data_gives_the_players_id_and_the_operators_contact(new_page, launch):
    service = launch(CIPHERDAY_CONTACT="keeper@example.org")
    page = daily.visit(new_page(base_url=service.url))
    data = daily.open_from_menu(page, "Your data")
    expect(data).to_contain_text(f"Player id {daily.player_of(page, service).id}")
    expect(data.get_by_role("link")).to_have_attribute("href", "mailto:keeper@example.org")
