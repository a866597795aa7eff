"""Players who close the page, lose their seat or run out of time."""

import pytest
from playwright.sync_api import expect

from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage
from tests.support.processes import wait_until


def let_a_minute_pass(live, table, *present):
    live.clock.advance(61)
    for player in present:
        table.view(player)


def test_a_player_who_has_gone_is_shown_with_the_remedy_and_is_back_at_once(live, new_page):
    table = tables.writing_clues(live)
    cy, di = table.teams["black"]
    ada, ben = (TeamPage.of(new_page, live, client, table.id) for client in table.teams["white"])
    expect(ben.task).to_contain_text("Cy is writing…")
    let_a_minute_pass(live, table, di, *table.teams["white"])
    expect(ben.task).to_contain_text("Cy is away.")
    expect(ben.team("black").locator(".away")).to_have_text("CyEncryptor · away")
    expect(ben.notice).to_have_text(
        "Cy is away.Ada, the host, can free their seat for someone else."
    )
    ada.assert_usable()

    table.view(cy)
    expect(ben.task).to_contain_text("Cy is writing…")
    let_a_minute_pass(live, table, di, *table.teams["white"])
    ada.press("Free their seat")
    expect(ben.team("black")).to_contain_text("1 free seat")


def test_a_host_who_has_gone_can_be_replaced_from_the_same_notice(live, new_page):
    table = tables.lobby(live)
    ben = TeamPage.of(new_page, live, table.players[1], table.id)
    let_a_minute_pass(live, table, *table.players[1:])
    expect(ben.notice).to_contain_text("Ada is away.")
    ben.notice.get_by_role("button", name="Take over as host").click()
    ben.dialog.get_by_role("button", name="Take over as host").click()
    expect(ben.page.get_by_text("The role passes in")).to_be_in_viewport()


def test_a_removed_encryptor_who_returns_is_told_why_they_cannot_sit(live, new_page):
    table = tables.writing_clues(live, black=["Cy", "Di", "Eve"])
    cy = table.teams["black"].pop(0)
    table.host.delete(f"{table.path}/players/{cy.id}")
    returned = TeamPage.of(new_page, live, cy, table.id)
    expect(returned.notice).to_contain_text("The host removed you from the room.")
    expect(returned.notice).to_contain_text("You are no longer this round’s Encryptor.")
    expect(returned.notice).to_contain_text("Sit down once it is revealed.")
    expect(returned.button("Join Black")).to_be_hidden()

    table.play_round()
    returned.press("Join Black")
    expect(returned.keywords).to_have_count(4)
    expect(returned.notice).to_be_hidden()


def test_the_interceptor_is_not_offered_a_seat_freed_in_white(live, new_page):
    table = tables.writing_clues(live, variant="trio")
    cy = TeamPage.of(new_page, live, table.teams["black"][0], table.id)
    table.teams["white"][1].delete(f"{table.path}/membership")
    expect(cy.team("white")).to_contain_text("1 free seat")
    cy.confirm("Give up my seat")
    expect(cy.notice).to_contain_text("The Interceptor cannot join White now.")
    expect(cy.notice.get_by_role("button")).to_have_text(["Be the Interceptor"])


def test_the_timer_stops_for_an_empty_seat(live, new_page):
    table = tables.writing_clues(live, timer="enforced", timer_seconds=300)
    ada = TeamPage.of(new_page, live, table.host, table.id)
    table.send_clues("white")
    expect(ada.timer).to_be_visible()
    table.encryptor("black").delete(f"{table.path}/membership")
    expect(ada.headline).to_have_text("Black needs 1 more player.")
    expect(ada.timer).to_be_hidden()


def test_time_running_out_on_an_illegal_draft_is_explained_to_everyone(live, new_page):
    words = [f"zebra{letter}" for letter in "abcdefgh"]
    table = tables.writing_clues(live, timer="enforced", timer_seconds=40, words=words)
    cy, di = (TeamPage.of(new_page, live, client, table.id) for client in table.teams["black"])
    keyword = tables.keywords(table, "black")[0]
    cy.write_clues(["clue-a", keyword.upper()])
    expect(cy.task).to_contain_text("Draft saved")
    table.send_clues("white")
    live.clock.advance(40)
    assert table.view()["phase"] == "white_code"
    expect(cy.notice).to_contain_text("One of your clues broke a rule, so it was sent blank.")
    expect(cy.notice).to_contain_text(f"“{keyword.upper()}”, which is your keyword “{keyword}”")

    table.guess("white", "white", table.code("white"))
    expect(di.task).to_contain_text(
        "Clue 2 broke a rule and was left blank. Clue 3 was not written."
    )


@pytest.mark.slow
def test_clues_typed_while_the_service_is_down_across_the_deadline_can_be_sent(launch, new_page):
    service = launch(WEB_CONCURRENCY=1)
    table = tables.writing_clues(service, timer="enforced", timer_seconds=60)
    ada = TeamPage.of(new_page, service, table.host, table.id)
    table.send_clues("black")
    expect(ada.timer).to_be_visible()
    service.stop()
    ada.write_clues(["clue-a", "clue-b", "clue-c"])
    service.clock.advance(120)
    # The service knows of an outage by a mark in Redis that lapses within seconds.
    wait_until(lambda: not service.redis.client.exists("cd:up-since"))
    service.start()

    expect(ada.task).to_contain_text("Draft saved")
    expect(ada.trouble).to_be_empty()
    ada.press("Send the clues")
    expect(ada.task.locator(".clue")).to_have_text(["clue-a", "clue-b", "clue-c"])
    assert not table.view()["shown_clues"]["timed_out"]
