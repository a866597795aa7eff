"""Playing with and against computers."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage
from tests.support.processes import wait_until
from tests.support.table import fresh_clues

READ = "See how it went"


def play_one_step(player):
    """Does whatever the page asks, badly. Gives the headline that it answered."""
    expect(player.page.locator(".status[data-yours], .result:visible")).to_be_visible()
    headline = player.headline.inner_text()
    if headline == READ:
        player.read_reveal()
    elif headline == "Write your three clues":
        player.send_clues()
    elif headline == "Work out your team’s code":
        player.guess("white", [1, 2, 3])
    elif headline == "Intercept Black’s code":
        player.guess("black", [1, 2, 3])
    elif headline == "Guess their four keywords":
        expect(player.page.get_by_label("Their keyword 4")).to_have_value("")
        player.press("Ask your teammate")
        player.press("Use it")
        player.press("Confirm our answer")
        expect(player.result).to_be_visible()
    return headline


def seats(player, team):
    return player.team(team).get_by_role("listitem")


def test_one_tap_starts_a_solo_game_that_plays_to_its_end(page):
    page.goto("/teams")
    player = TeamPage(page)
    player.press("Play with the computer")
    expect(player.guide).to_contain_text("Only you see the code.")
    expect(seats(player, "black")).to_contain_text(["computer, normal"] * 2)
    expect(player.chat_field).to_be_hidden()

    headlines = []
    while not player.result.is_visible():
        headlines.append(play_one_step(player))
    assert headlines[:4] == ["Write your three clues", READ, READ, "Work out your team’s code"]
    expect(player.result.locator(".clue")).to_have_count(8)
    assert headlines.count(READ) == page.locator(".sheet table").count()

    player.result.get_by_label("Hard").click()
    expect(player.result).to_contain_text("Subtle clues")
    player.press("Play again")
    expect(player.headline).to_have_text("Write your three clues")
    expect(seats(player, "black")).to_contain_text(["computer, hard"] * 2)
    page.goto("/teams")
    player.press("Play with the computer")
    expect(seats(player, "black")).to_contain_text(["computer, hard"] * 2)


def test_reveals_that_arrive_together_are_shown_in_turn_and_explained(live, new_page):
    client, room = tables.solo(live)
    path = f"/rooms/{room['id']}"
    ada = TeamPage.of(new_page, live, client, room["id"])
    ada.page.goto("/teams")
    client.post(f"{path}/clues", {"round": 1, "clues": fresh_clues()})
    wait_until(lambda: (view := client.get(path))["round"] == 2 and view["shown_clues"])

    ada.open(room["id"])
    expect(ada.status).to_contain_text("Round 1 of 8 · White’s code")
    expect(ada.reveal).to_contain_text("by Ada")
    expect(ada.guide).to_contain_text("Miss your own code twice and you lose.")
    expect(ada.sheet("black").locator(".clue-list li")).to_have_count(0)
    expect(ada.task).to_be_hidden()
    ada.read_reveal()
    expect(ada.reveal).to_contain_text(re.compile(r"Black’s code revealed.*\(computer\)"))
    expect(ada.announcer).to_contain_text("Black’s code was")
    expect(ada.guide).to_contain_text("use them to intercept from round 2")
    ada.read_reveal()
    expect(ada.guide).to_contain_text("pick the keyword that it hints at")
    ada.guess("white", [1, 2, 3])
    ada.read_reveal()
    expect(ada.guide).to_contain_text("A miss costs nothing")
    ada.press("Hide tips")
    expect(ada.guide).to_be_hidden()

    suggested = wait_until(lambda: client.get(path)["suggestions"]["guess"])
    code = "-".join(map(str, suggested))
    expect(ada.button("Ask your teammate")).to_be_visible()
    expect(ada.task.get_by_role("radio", checked=True)).to_have_count(0)
    assert code not in ada.task.inner_text()
    ada.press("Ask your teammate")
    expect(ada.task).to_contain_text(f"Your computer teammate suggests {code}")
    ada.digit(0, suggested[1]).check()
    ada.press("Use it")
    expect(ada.button(f"Confirm {code}")).to_be_enabled()
    assert client.get(path)["sent"]["guess"] is None


@pytest.mark.slow
def test_a_game_of_computers_alone_is_replayed_and_can_be_skipped(live, new_page):
    host = live.player(name="Host")
    room = host.post("/rooms", {"computers": [{"team": "white"}, {"team": "black"}] * 2})
    watcher = TeamPage.of(new_page, live, host, room["id"])
    host.post(f"/rooms/{room['id']}/start")
    wait_until(lambda: host.get(f"/rooms/{room['id']}")["result"])
    expect(watcher.headline).to_have_text(READ)
    expect(watcher.result).to_be_hidden()
    watcher.page.reload()
    expect(watcher.status).to_contain_text("Round 1 of 8 · White’s code")
    watcher.press("Skip to now")
    expect(watcher.result).to_be_visible()


@pytest.mark.slow
def test_a_rematch_during_the_last_reveal_is_not_called_an_abandoned_game(live, new_page):
    host = live.player(name="Host")
    computers = [{"team": "white"}, {"team": "black"}] * 2
    room = host.post("/rooms", {"computers": computers})
    watcher = TeamPage.of(new_page, live, live.player(), room["id"])
    host.post(f"/rooms/{room['id']}/start")
    expect(watcher.headline).to_have_text(READ)
    wait_until(lambda: host.get(f"/rooms/{room['id']}")["result"])
    host.post(f"/rooms/{room['id']}/rematch")
    expect(watcher.button("See the last game")).to_be_visible()
    assert "abandoned" not in watcher.announcer.inner_text()


@pytest.mark.slow
def test_two_friends_play_together_or_against_each_other(live, new_page):
    host = TeamPage.of(new_page, live, live.player(name="Sam"))
    friend = TeamPage.of(new_page, live, live.player(name="Kim"))
    for choice, team in (("Together", "White"), ("Against each other", "Black")):
        host.page.goto("/teams")
        host.press("With a friend, or at another level")
        host.dialog.get_by_label(choice).check()
        host.dialog.get_by_label("Hard").check()
        host.press("Open the room")
        expect(host.status).to_contain_text(f"{team} needs 1 more player.")
        friend.page.goto(host.page.url)
        expect(friend.page.locator(".team .primary")).to_have_text(f"Join {team}")
        friend.press(f"Join {team}")
        expect(host.button("Start the game")).to_be_enabled()
        rivals = friend.page.locator(".lobby").get_by_text("computer, hard")
        expect(rivals).to_have_count(2 if choice == "Together" else 0)


def test_the_host_seats_and_removes_computers_and_is_warned_about_own_words(live, new_page):
    table = tables.lobby(live, black=[], words=[f"zebra{letter}" for letter in "abcdefgh"])
    ada = TeamPage.of(new_page, live, table.host, table.id)
    warning = ada.page.get_by_text("Computers know none of the host’s words")
    expect(warning).to_be_hidden()
    ada.team("black").get_by_role("button", name="Add a computer").click()
    ada.page.get_by_label("Easy").click()
    expect(seats(ada, "black")).to_contain_text(["computer, easy"])
    expect(warning).to_be_visible()

    ada.page.get_by_role("button", name=re.compile(r"Options for .* \(computer\)")).click()
    expect(ada.dialog.get_by_role("button", name="Make host")).to_have_count(0)
    ada.press("Remove from the room")
    ada.press("Fill up with computers")
    expect(seats(ada, "black")).to_contain_text(["computer, easy"] * 2)
    expect(ada.button("Start the game")).to_be_enabled()


def test_a_running_timer_shows_the_clue_form_before_any_unread_reveal(live, new_page):
    table = tables.lobby(live, black=["Cy", "Di"], timer="enforced", timer_seconds=300, seed=1)
    table.host.post(f"{table.path}/computers", {"team": "black"})
    ben = TeamPage.of(new_page, live, table.players[1], table.id)
    expect(ben.page.get_by_text("This room has a seed.")).to_be_visible()
    table.start().play_round()
    expect(ben.headline).to_have_text(READ)
    table.send_clues("black")
    expect(ben.clue_fields[0]).to_be_in_viewport()
    ben.send_clues()
    expect(ben.reveal).to_contain_text("White’s code revealed")


def test_a_stored_game_whose_computers_do_not_know_their_words_can_be_ended(live, new_page):
    table = tables.writing_clues(live, words=[f"zebra{letter}" for letter in "abcdefgh"])
    key = f"cd:room:{{{table.id}}}"
    stored = json.loads(live.redis.client.hget(key, "value"))
    for member in stored["members"]:
        if member["team"] == "black":
            member["level"] = "normal"
    live.redis.client.hset(key, "value", json.dumps(stored))
    table.send_clues("white")
    ada = TeamPage.of(new_page, live, table.host, table.id)
    expect(ada.status).to_contain_text("Its computers do not know its keywords")
    ada.status.get_by_role("button", name="Abandon the game").click()
    ada.dialog.get_by_role("button", name="Abandon the game").click()
    expect(ada.button("Start the game")).to_be_enabled()


@pytest.mark.slow
def test_switched_off_computers_are_offered_nowhere(launch, new_page):
    service = launch(CIPHERDAY_COMPUTER_PLAYERS="false", WEB_CONCURRENCY=1)
    table = tables.lobby(service, black=[])
    ada = TeamPage.of(new_page, service, table.host, table.id)
    assert "computer" not in ada.page.locator("main").inner_text()
    ada.page.goto("/teams")
    expect(ada.button("Open a room")).to_be_visible()
    assert "computer" not in ada.page.locator("main").inner_text()
