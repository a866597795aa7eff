"""Finding a room, its settings, its seats and its host."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.support import PLAIN_HTTP_HOST, SMALL_PHONE
from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage

OWN_WORDS = ["ice cream", "tram", "owl", "kite", "moss", "flute", "dune", "cork"]


def test_a_newcomer_joins_by_code_and_finds_the_room_again(live, new_page):
    table = tables.lobby(live)
    code = table.view()["join_code"]
    eve = TeamPage(new_page(viewport=SMALL_PHONE))
    eve.page.goto("/teams")
    field = eve.page.get_by_label("Or join with a code")
    field.fill("AAAAAA")
    eve.press("Join")
    expect(eve.page.get_by_role("alert")).to_contain_text("No room has this code.")

    field.fill(f" {code[:3]} - {code[3:]}".lower())
    eve.press("Join")
    expect(eve.headline).to_have_text("Choose a team")
    expect(eve.page.get_by_alt_text("QR code")).to_be_visible()
    eve.sit_as("Eve", "Join Black")
    eve.press("Join White")
    expect(eve.team("white")).to_contain_text("Eve")

    eve.page.get_by_role("link", name="Cipherday").click()
    entry = eve.page.get_by_role("link", name=code)
    expect(entry).to_contain_text("Eve")
    entry.click()
    eve.press("Leave the room")
    expect(eve.button("Open a room")).to_be_visible()
    assert len(table.view()["teams"]["white"]["players"]) == 2


def test_an_invited_player_brings_their_own_before_joining(live, new_page):
    table = tables.lobby(live)
    usual = live.player(name="Eve")
    live.clock.advance(1)
    eve = TeamPage(new_page(viewport=SMALL_PHONE)).open(table.id)
    offer = eve.button("Already play? Bring your player")
    expect(offer).to_be_in_viewport()
    offer.click()
    daily.enter_secret(eve.page, usual.post("/me/transfer-code")["transfer_code"])
    with eve.page.expect_event("load"):
        daily.answer(eve.page, "Continue")
    eve.press("Join Black")
    expect(eve.team("black")).to_contain_text("Eve")
    expect(offer).to_be_hidden()
    assert table.view()["teams"]["black"]["players"][-1]["id"] == usual.id


def full_width(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


@pytest.mark.slow
def test_the_join_field_takes_a_link_or_a_code_however_it_is_pasted(live, new_page):
    table = tables.lobby(live)
    code, link = table.view()["join_code"], f"{live.url}/teams/{table.id}"
    eve = TeamPage.of(new_page, live, live.player())
    for pasted in (
        f"Join us: {link}/?utm_source=chat.",
        f"{live.url}/teams/{code}",
        table.id.upper(),
        full_width(code),
        f"\u200e“{code}”\u00a0",
    ):
        eve.page.goto("/teams")
        eve.page.get_by_label("Or join with a code").fill(pasted)
        eve.page.keyboard.press("Enter")
        expect(eve.page).to_have_url(link)


def test_a_join_code_or_a_trailing_slash_in_the_address_opens_the_room(live, new_page):
    table = tables.lobby(live)
    code = table.view()["join_code"]
    eve = TeamPage.of(new_page, live, live.player())
    for name in (code, code.lower(), full_width(code), f"{table.id}.%", f"{table.id}/"):
        expect(eve.open(name).page).to_have_url(f"/teams/{table.id}")


def test_the_link_is_shown_where_it_cannot_be_copied(live, new_page):
    table = tables.lobby(live)
    address = live.url.replace("127.0.0.1", PLAIN_HTTP_HOST)
    visitor = TeamPage(new_page(base_url=address)).open(table.id)
    visitor.press("Share the link")
    expect(visitor.dialog.get_by_role("textbox")).to_have_value(f"{address}/teams/{table.id}")


def test_the_host_changes_the_settings_and_pastes_words(live, new_page):
    table = tables.lobby(live)
    ada = TeamPage.of(new_page, live, table.host, table.id, viewport=SMALL_PHONE)
    ada.press("Change settings")
    ada.dialog.get_by_label("Strict").check()
    ada.dialog.get_by_label("Seconds").fill("45")
    ada.dialog.get_by_label("Own words").check()
    ada.dialog.get_by_label("Your words").fill("tram, owl, OWL")
    ada.press("Save")
    refusal = ada.dialog.get_by_role("alert")
    expect(refusal).to_have_text("A game needs 8 different words, and this list has 2.")
    expect(refusal).to_be_in_viewport()
    ada.assert_usable()

    pasted = "\ufeffice cream, tram,owl , kite, moss\n\nflute, TRAM, dune,cork"
    ada.dialog.get_by_label("Your words").fill(pasted)
    ada.press("Save")
    expect(ada.page.get_by_role("definition")).to_have_text(
        ["Two teams", "Strict, 45 s", "8 own words"]
    )
    # Saving again, with nothing pasted, keeps the list.
    ada.press("Change settings")
    ada.press("Save")
    ada.button("Start the game").dblclick()
    expect(ada.headline).to_have_text("Write your three clues")
    assert table.view()["game"] == 1
    dealt = tables.keywords(table, "white") + tables.keywords(table, "black")
    assert sorted(dealt) == sorted(OWN_WORDS)


def test_the_host_answers_a_doubt_and_corrects_the_list_before_saving(live, new_page):
    table = tables.lobby(live)
    ada = TeamPage.of(new_page, live, table.host, table.id)
    ada.press("Change settings")
    ada.dialog.get_by_label("Own words").check()
    field, editor = ada.dialog.get_by_label("Your words"), ada.dialog.locator(".word-editor")
    words = editor.get_by_label("Keyword", exact=True)

    field.fill("   ")
    ada.press("Save")
    expect(ada.dialog.get_by_role("alert")).to_contain_text("this list has 0")
    field.fill("\n".join("".join(letters) for letters in product("bcdfghjkl", repeat=3)))
    expect(editor).to_contain_text("Drawn at random from your 729")

    films = ["Monsters, Inc.", "I, Robot", "Paris, Texas", "Hello, Dolly!", "Love, Simon"]
    field.fill("\n".join(["Up", "", *films, "Girl, Interrupted", "Oliver, Oliver", "I, Tonya"]))
    expect(editor).to_contain_text("Line 3 reads “Monsters, Inc.”")
    ada.press("Save")
    expect(ada.dialog).to_contain_text("Answer the question about your list first.")
    ada.press("Each line is one keyword")
    expect(words).to_have_count(8)
    expect(editor.get_by_text("Up · heading")).to_be_visible()
    ada.assert_usable()
    ada.press("Keep it")
    editor.get_by_role("button", name="Remove this word").nth(7).click()
    words.nth(6).fill("Oliver, Twist")
    ada.press("Save")
    ada.press("Start the game")
    expect(ada.keywords).to_have_count(4)
    dealt = tables.keywords(table, "white") + tables.keywords(table, "black")
    assert set(dealt) == {*films, "Girl, Interrupted", "Oliver, Twist", "Up"}


def test_three_people_are_offered_the_three_player_game(live, new_page):
    table = tables.lobby(live, black=["Cy"])
    ada, ben = (TeamPage.of(new_page, live, client, table.id) for client in table.teams["white"])
    expect(ben.page.get_by_text("Ada can switch to the three-player game.")).to_be_visible()
    ada.press("Play the three-player game")
    ada.press("Start the game")
    expect(ben.status).to_contain_text("Round 1 of 5")


def test_the_host_shuffles_abandons_and_hands_over(live, new_page):
    table = tables.writing_clues(live)
    ada, ben = (TeamPage.of(new_page, live, client, table.id) for client in table.teams["white"])
    expect(ben.button("Abandon the game")).to_be_hidden()
    ada.confirm("Abandon the game")
    expect(ben.announcer).to_contain_text("The host abandoned the game.")

    for player in table.teams["black"]:
        player.put(f"{table.path}/seat", {"team": "white"})
    expect(ada.team("white").get_by_role("listitem")).to_have_count(4)
    ada.press("Shuffle teams")
    expect(ben.team("black").get_by_role("listitem")).to_have_count(2)

    ada.press("Options for Ben")
    ada.press("Make host")
    expect(ben.button("Start the game")).to_be_enabled()
    expect(ada.headline).to_have_text("Waiting for Ben")


def test_a_freed_seat_is_refilled_but_not_from_the_other_team(live, new_page):
    table = tables.guessing_white(live)
    ada = TeamPage.of(new_page, live, table.host, table.id)
    di = TeamPage.of(new_page, live, table.teams["black"][1], table.id)
    ada.press("Options for Ben")
    ada.dialog.get_by_role("button", name="Free their seat").click()
    expect(di.headline).to_have_text("White needs 1 more player.")
    di.confirm("Give up my seat")
    expect(di.button("Take my seat back")).to_be_visible()
    expect(di.button("Join White")).to_be_hidden()
    expect(di.keywords).to_have_count(0)

    eve = TeamPage(new_page()).open(table.id)
    eve.sit_as("Eve", "Join White")
    expect(eve.keywords).to_have_text(tables.keywords(table, "white"))
    eve.guess("white", table.code("white"))
    expect(ada.reveal).to_contain_text("White found their code.")


def test_a_player_takes_over_from_a_host_who_does_not_respond(live, new_page):
    table = tables.writing_clues(live)
    ada, ben = (TeamPage.of(new_page, live, client, table.id) for client in table.teams["white"])
    ben.confirm("Take over as host")
    for player in (ada, ben):
        expect(player.notice).to_contain_text("Ben has asked to be host.")
        expect(player.page.get_by_text("The role passes in")).to_be_in_viewport()
    ada.assert_usable()
    ada.press("I’m here: stay host")

    ben.confirm("Take over as host")
    expect(ada.button("I’m here: stay host")).to_be_visible()
    # A page that loads by itself is not a response.
    ada.page.reload()
    expect(ada.button("I’m here: stay host")).to_be_visible()
    live.clock.advance(60)
    assert table.view()["host"]["name"] == "Ben"
    expect(ben.page.locator(".toast")).to_contain_text("You are now the host.")
    expect(ben.button("Abandon the game")).to_be_visible()


def test_a_spectator_sees_the_clues_and_no_secret(live, new_page):
    words = [f"secret{letter}" for letter in "abcdefgh"]
    table = tables.writing_clues(live, words=words)
    visitor = TeamPage(new_page()).open(table.id)
    ben = table.guesser("white")
    ben.post(f"{table.path}/chat", {"text": "secretchat"})
    table.send_clues("white", ["sun", "moon", "star"])
    draft = {"round": 1, "target": "white", "code": [1, 2, 3]}
    table.send_clues("black", ["secretx", "secrety", "secretz"])
    ben.put(f"{table.path}/drafts/guess", draft)
    visitor.press("Join as a spectator")
    visitor.dialog.get_by_label("Your name").fill("Eve")
    visitor.press("Continue")

    expect(visitor.page.locator(".spectators")).to_contain_text("Eve")
    expect(visitor.task.locator(".clue")).to_have_text(["sun", "moon", "star"])
    expect(visitor.task.locator(".digit")).to_have_text(["?", "?", "?"])
    expect(visitor.chat_field).to_be_hidden()
    assert "secret" not in visitor.page.content()
    visitor.assert_usable()
