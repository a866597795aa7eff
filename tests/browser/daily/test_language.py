"""French and English, and the completeness of both."""

import re
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.support import gaps
from tests.support.refusals import raised_refusals

SCRIPTS = Path(str(files("cipherday_web"))) / "static/js"
CATALOGUES = [
    folder.parent.relative_to(SCRIPTS).as_posix()
    for folder in SCRIPTS.rglob("text")
    if "teams" not in folder.relative_to(SCRIPTS).parts
]
TEAM_MODULE = re.compile("team|room|stream")
# Refusals of requests that the daily page never makes.
NEVER_MET = {
    "body_too_large",
    "idempotency_key_reused",
    "invalid_idempotency_key",
    "malformed_json",
    "malformed_request",
    "method_not_allowed",
    "metrics_protected",
    "not_today",
    "unknown_field",
    "unsupported_media_type",
    "wrong_mode",
}
_IMPORT = """async (file) => {
    const main = document.querySelector("script[type=module]").src;
    return (await import(new URL(`../${file}`, main))).default;
}"""


def messages(page, folder, language):
    return page.evaluate(_IMPORT, f"{folder}/text/{language}.js")


def refusal_codes():
    """The codes that the service raises outside the team game."""
    return {code for module, _, code in raised_refusals() if not TEAM_MODULE.search(module)}


def test_a_french_browser_plays_in_french(new_page, live):
    page = daily.visit_challenge(new_page(locale="fr-CA"), live)
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    daily.guess(page, "01234")
    daily.enter(page, "01234")
    expect(page.locator("#note")).to_have_text("Vous avez déjà essayé ce code.")
    for _ in range(5):
        daily.button(page, "Effacer").click()
    daily.guess(page, daily.SECRET)
    expect(page.locator("#result h2")).to_have_text("Prodigieux !")


def test_the_switch_translates_at_once_and_is_remembered(new_page, live):
    page = daily.visit(new_page(locale="de-DE"))
    daily.guess(page, live.daily_code(daily.TODAY))
    daily.open_from_menu(page, "Settings").get_by_label("Français").check()
    expect(daily.sheet(page, "Réglages").get_by_label("Français")).to_be_focused()
    expect(page.locator("#result h2")).to_have_text("Du premier coup !")
    page.reload()
    expect(page.locator("#title")).to_have_text("Nº 425 1 mars")


def test_a_switch_in_another_tab_translates_the_board_and_the_open_screen(page):
    daily.open_from_menu(daily.visit(page), "More codes")
    other = daily.visit(page.context.new_page())
    daily.open_from_menu(other, "Settings").get_by_label("Français").check()
    expect(daily.sheet(page, "Autres codes")).to_contain_text("Entraînement")
    expect(daily.key(page, "enter")).to_have_text("Valider")


def test_every_language_has_the_same_keys_and_gaps(page):
    daily.visit(page)
    languages = {file.stem for file in (SCRIPTS / "shared/text").glob("*.js")}
    assert languages >= {"en", "fr"}
    for folder in CATALOGUES:
        english = gaps(messages(page, folder, "en"))
        for language in languages - {"en"}:
            assert gaps(messages(page, folder, language)) == english, (folder, language)


def test_every_refusal_that_the_page_can_meet_is_worded(page):
    daily.visit(page)
    keys = {key for folder in CATALOGUES for key in messages(page, folder, "en")}
    codes = {*refusal_codes(), "internal_error", "not_found"}
    assert {"repeated_guess", "too_many_games", "store_unavailable"} < codes
    assert {f"error.{code}" for code in codes - NEVER_MET} - keys == set()


def test_generated_names_and_time_zones_are_in_french(new_page, live):
    page = daily.visit(new_page(locale="fr-FR", timezone_id="Europe/Paris"))
    settings = daily.open_from_menu(page, "Réglages")
    tag = daily.player_of(page, live).id[:4].upper()
    expect(settings.get_by_label("Votre nom")).to_have_attribute("placeholder", f"Joueur {tag}")
    expect(settings.locator("option:checked")).to_have_text(
        "Auto : Paris · heure d’Europe centrale"
    )
