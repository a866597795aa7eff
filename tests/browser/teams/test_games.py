"""Whole games, each player in a browser context of their own."""

from playwright.sync_api import expect

from tests.browser.support import SMALL_PHONE, double_tap
from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage
from tests.support.table import other_than

HALF_WRITTEN = ["first thought", "second tho", ""]


def open_room(new_page, name, variant):
    host = TeamPage(new_page(viewport=SMALL_PHONE))
    host.page.goto("/teams")
    host.press("Open a room")
    host.dialog.get_by_label("Your name").fill(name)
    host.dialog.get_by_label(variant).check()
    host.press("Open the room")
    host.press("Join White")
    expect(host.headline).to_have_text("Waiting for more players")
    return host


def join(new_page, host, name, seat):
    player = TeamPage(new_page())
    player.page.goto(host.page.url)
    player.sit_as(name, seat)
    return player


def survive_a_reload_and_a_restart(live, encryptor):
    code, keywords = encryptor.code(), encryptor.keywords.all_inner_texts()
    encryptor.write_clues(HALF_WRITTEN)
    expect(encryptor.task).to_contain_text("Draft saved")
    # Only the server's copy is left to restore them from.
    encryptor.page.evaluate("localStorage.clear()")
    encryptor.page.reload()
    encryptor.expect_clues(HALF_WRITTEN)

    live.stop()
    try:
        expect(encryptor.trouble).to_contain_text("Reconnecting")
        encryptor.clue_fields[2].fill("third")
    finally:
        live.start()
    expect(encryptor.task).to_contain_text("Draft saved")
    expect(encryptor.trouble).to_be_empty()
    encryptor.expect_clues([*HALF_WRITTEN[:2], "third"])
    assert (encryptor.code(), encryptor.keywords.all_inner_texts()) == (code, keywords)


def test_four_players_play_two_teams_to_the_end(live, new_page):
    ada = open_room(new_page, "Ada", "Two teams")
    ben = join(new_page, ada, "Ben", "Join White")
    cy = join(new_page, ada, "Cy", "Join Black")
    expect(ada.status).to_contain_text("Black needs 1 more player.")
    expect(ada.button("Start the game")).to_be_disabled()
    di = join(new_page, ada, "Di", "Join Black")
    expect(di.headline).to_have_text("Waiting for Ada")
    ada.press("Start the game")

    expect(ben.headline).to_have_text("Waiting for Ada and Cy")
    expect(cy.keywords).to_have_count(4)
    keywords = ben.keywords.all_inner_texts() + cy.keywords.all_inner_texts()
    survive_a_reload_and_a_restart(live, ada)
    white, black = ada.send_clues(["clue-a", "clue-b", "clue-c"]), cy.send_clues()
    expect(di.status).to_contain_text("No intercepting in round 1")
    expect(ada.status).to_contain_text("This is your code")
    ben.guess("white", white)
    expect(cy.reveal).to_contain_text("White found their code.")
    expect(cy.sheet("white").locator(".columns > li").nth(white[0] - 1)).to_contain_text("clue-a")
    di.guess("black", other_than(black))
    expect(ada.tokens("black", "1 Miscommunication")).to_be_visible()
    expect(ada.announcer).to_contain_text("Black missed their code: a Miscommunication.")

    white, black = ben.send_clues(), di.send_clues(["clue-x", "clue-y", "clue-z"])
    expect(di.headline).to_have_text("Intercept White’s code")
    di.guess("white", white)
    expect(cy.status).to_contain_text("Your team’s guess is in.")
    ada.guess("white", white)
    expect(ben.reveal).to_contain_text("Black cracked it: an Interception!")
    expect(ben.tokens("black", "1 Interception")).to_be_visible()
    ben.guess("black", other_than(black))
    cy.guess("black", other_than(black))

    for player in (ada, ben, cy, di):
        expect(player.headline).to_have_text("White wins")
        expect(player.result.locator(".clue")).to_have_text(keywords)
    expect(ben.result).to_contain_text("You won!")
    expect(cy.result).to_contain_text("Black missed their own code twice.")
    ada.sheet("black").get_by_text("Round by round").click()
    expect(ada.sheet("black").get_by_role("table", name="Round 2")).to_contain_text("clue-z")

    ada.press("Play again")
    expect(di.team("black").get_by_role("listitem")).to_contain_text(["Cy", "Di"])
    ada.press("Start the game")
    expect(di.status).to_contain_text("Round 1 of 8")
    expect(di.tokens("black", "0 Miscommunications")).to_be_visible()
    assert not set(di.keywords.all_inner_texts()) & set(keywords)


def test_three_players_play_the_variant_to_the_end(live, new_page):
    ada = open_room(new_page, "Ada", "Three players")
    ben = join(new_page, ada, "Ben", "Join White")
    cy = join(new_page, ada, "Cy", "Be the Interceptor")
    ada.press("Start the game")

    expect(cy.headline).to_have_text("Waiting for Ada")
    expect(cy.keywords).to_have_count(0)
    expect(cy.chat_field).to_be_hidden()
    ben.guess("white", other_than(ada.send_clues()))
    expect(cy.reveal).to_contain_text("a token for the Interceptor")
    expect(ada.tokens("black", "1 Interception")).to_be_visible()

    code = ben.send_clues()
    expect(cy.headline).to_have_text("Intercept White’s code")
    cy.guess("white", code)
    ada.guess("white", code)

    for player in (ada, ben, cy):
        expect(player.headline).to_have_text("The Interceptor wins")
    expect(cy.result.locator(".clue")).to_have_count(4)
    ada.assert_usable()


def test_a_tie_is_broken_with_a_shared_draft_and_private_hunches(live, new_page):
    table = tables.tiebreak(live)
    ada, ben, cy = (TeamPage.of(new_page, live, client, table.id) for client in table.players[:3])
    secret = tables.keywords(table, "black")

    ada.page.get_by_label("Hunch for Black’s keyword 1").fill(secret[0].upper())
    ada.page.reload()
    expect(ben.page.get_by_label("Hunch for Black’s keyword 1")).to_have_value("")
    typing = ben.page.get_by_label("Their keyword 2")
    typing.fill(f"{secret[1]} ")
    expect(ada.page.get_by_label("Their keyword 2")).to_have_value(secret[1])
    ada.press("Use my hunches")
    expect(ben.page.get_by_label("Their keyword 1")).to_have_value(secret[0].upper())
    expect(typing).to_have_value(f"{secret[1]} ")
    expect(typing).to_be_focused()

    ben.press("Confirm our answer")
    ben.press("Confirm anyway")
    expect(ada.headline).to_have_text("Waiting for Cy and Di")
    for number in range(1, 5):
        cy.page.get_by_label(f"Their keyword {number}").fill(f"wrong {number}")
    cy.press("Confirm our answer")
    expect(cy.headline).to_have_text("White wins")
    expect(ada.result).to_contain_text("White found 2 of 4.")
    expect(ada.result).to_contain_text("guess: wrong 3")
    marks = ada.result.locator(".team").last.get_by_role("img").all()
    assert [mark.get_attribute("aria-label") for mark in marks] == ["right"] * 2 + ["wrong"] * 2
    ada.assert_usable()


def test_the_result_survives_a_double_tap_and_then_a_rematch(live, new_page):
    table = tables.finished(live)
    keywords = [word for side in table.view()["teams"].values() for word in side["keywords"]]
    ada = TeamPage.of(new_page, live, table.host, table.id, has_touch=True)
    double_tap(ada.button("Continue"))
    expect(ada.reveal).to_be_hidden()
    assert table.view()["phase"] == "finished"

    ada.press("Play again")
    ada.press("Start the game")
    expect(ada.headline).to_have_text("Write your three clues")
    ada.press("See the last game")
    expect(ada.dialog).to_contain_text("White wins")
    expect(ada.dialog.locator(".team .clue")).to_have_text(keywords)
    expect(ada.dialog.get_by_role("table")).to_have_count(4)
    ada.assert_usable()
