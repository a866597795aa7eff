"""French and English, and the display settings."""

from playwright.sync_api import expect

from tests.browser.support import SMALL_PHONE, gaps
from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage
from tests.support.refusals import raised_refusals

REFUSING_MODULES = ("rules/teams/", "usecases/rooms/room")
LOAD_CATALOGUE = """async (language) => {
    const main = document.querySelector("script[type=module]").src;
    const files = [`../shared/text/${language}.js`, `text/${language}.js`];
    const modules = await Promise.all(files.map((file) => import(new URL(file, main))));
    return Object.assign({}, ...modules.map((module) => module.default));
}"""


def test_both_languages_have_the_same_text_and_word_every_refusal(page):
    page.goto("/teams")
    english, french = (page.evaluate(LOAD_CATALOGUE, language) for language in ("en", "fr"))
    assert gaps(english) == gaps(french)
    codes = {code for module, _, code in raised_refusals() if module.startswith(REFUSING_MODULES)}
    assert {"clue_repeated", "team_full", "too_many_rooms"} <= codes
    assert not {f"error.{code}" for code in codes} - english.keys()


def test_a_french_browser_gets_french_and_can_switch_without_losing_text(live, new_page):
    table = tables.writing_clues(live)
    ada = TeamPage.of(new_page, live, table.host, table.id, locale="fr-FR", viewport=SMALL_PHONE)
    expect(ada.headline).to_have_text("Écrivez vos trois indices")
    ada.page.get_by_label("Premier indice").fill("brouillon")
    ada.press("Envoyer les indices")
    expect(ada.task).to_contain_text("L’indice 2 est vide.")
    ada.press("Comment jouer")
    expect(ada.dialog).to_contain_text("Chaque équipe a quatre mots secrets")
    ada.assert_usable()
    ada.press("Fermer")

    ada.press("Langue et affichage")
    ada.dialog.get_by_label("English").click()
    ada.dialog.get_by_label("Dark").check()
    ada.dialog.get_by_label("High contrast").check()
    ada.assert_usable()
    ada.press("Close")
    expect(ada.button("Send the clues")).to_be_visible()
    ada.expect_clues(["brouillon", "", ""])

    ada.page.reload()
    root = ada.page.locator("html")
    for name, value in {"lang": "en", "data-theme": "dark", "data-contrast": "high"}.items():
        expect(root).to_have_attribute(name, value)
