"""Within a round: clues, the timer, the shared guess and the reveal."""

from playwright.sync_api import expect

from tests.browser.support import DESKTOP, SMALL_PHONE
from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage

# A headless browser has neither a speaker nor a place for notifications.
RECORD_ALERTS = """
    window.alerts = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { alerts.push("note"); start.call(this, at); };
    window.Notification = class {
        static permission = "default";
        static requestPermission = async () => (Notification.permission = "granted");
        constructor(title, { body }) { alerts.push(body); }
        close() {}
    };
"""


def test_a_refused_clue_is_pointed_out_and_nothing_is_lost(live, new_page):
    table = tables.writing_clues(live)
    ada = TeamPage.of(new_page, live, table.host, table.id, viewport=SMALL_PHONE)
    keyword = tables.keywords(table, "white")[0]
    clues = ["clue-a", f"my {keyword}", "clue-c"]
    ada.clue_fields[0].focus()
    for clue in clues:
        ada.page.keyboard.type(clue)
        ada.page.keyboard.press("Enter")

    expect(ada.clue_fields[1]).to_have_accessible_description(
        f"Clue 2 uses your keyword “{keyword}”. Hint at it without naming it."
    )
    expect(ada.clue_fields[1]).to_be_focused()
    ada.expect_clues(clues)
    ada.assert_usable()
    ada.send_clues(["clue-a", "clue-b", "clue-c"])
    expect(ada.headline).to_have_text("Waiting for Cy")
    expect(ada.status).to_be_focused()


def test_hiding_secrets_takes_them_off_the_whole_page(live, new_page):
    table = tables.writing_clues(live, words=[f"zebra{letter}" for letter in "abcdefgh"])
    ada = TeamPage.of(new_page, live, table.host, table.id)
    ada.press("Hide secrets")
    ada.page.reload()
    expect(ada.task.locator(".digit")).to_have_text(["?"] * 6)
    assert "zebra" not in ada.page.content()
    ada.press("Show secrets")
    expect(ada.keywords).to_have_text(tables.keywords(table, "white"))
    assert ada.code() == table.code("white")


def test_an_update_keeps_typed_text_and_focus(live, new_page):
    table = tables.writing_clues(live)
    ada, ben = (TeamPage.of(new_page, live, client, table.id) for client in table.teams["white"])
    ada.clue_fields[0].press_sequentially("deep ")
    expect(ada.task).to_contain_text("Draft saved")
    ben.say("take your time")
    ben.chat_field.press_sequentially("half a")
    table.send_clues("black")
    expect(ada.timer).to_be_visible()
    expect(ada.chat).to_contain_text("take your time")
    ada.page.keyboard.type("blue")
    expect(ada.clue_fields[0]).to_have_value("deep blue")

    table.send_clues("white")
    expect(ben.headline).to_have_text("Work out your team’s code")
    ben.page.keyboard.type(" line")
    expect(ben.chat_field).to_have_value("half a line")

    hunch = ada.page.get_by_label("Hunch for Black’s keyword 2")
    hunch.press_sequentially("light")
    for team in table.teams:
        table.guess(team, team, table.code(team))
    expect(ada.status).to_contain_text("Round 2")
    ada.page.keyboard.type("house")
    expect(hunch).to_have_value("lighthouse")
    # Ben is now the Encryptor, and muted.
    expect(ben.chat_field).not_to_be_editable()
    expect(ben.chat_field).to_have_value("half a line")
    expect(ben.chat_field).to_be_focused()


def test_an_enforced_timer_sends_the_draft(live, new_page):
    table = tables.writing_clues(live, timer="enforced", timer_seconds=300)
    ada = TeamPage.of(new_page, live, table.host, table.id)
    ada.write_clues(["clue-a", tables.keywords(table, "white")[0]])
    expect(ada.task).to_contain_text("Draft saved")
    table.send_clues("black")
    expect(ada.timer).to_be_visible()
    expect(ada.task).to_contain_text("At zero, your clues go as they are.")
    ada.assert_usable()

    live.clock.advance(300)
    assert table.view()["phase"] == "white_code"
    expect(ada.task.locator(".clue")).to_have_text(["clue-a", "(no clue)", "(no clue)"])
    expect(ada.task).to_contain_text("Time ran out")
    expect(ada.timer).to_be_hidden()


def test_in_a_strict_timers_last_seconds_each_letter_is_saved_at_once(live, new_page):
    table = tables.writing_clues(live, timer="enforced", timer_seconds=60)
    ada = TeamPage.of(new_page, live, table.host)
    table.send_clues("black")
    live.clock.advance(58)
    ada.page.clock.install(time=0)
    ada.page.clock.pause_at(5)
    ada.open(table.id)
    expect(ada.timer).to_have_accessible_name("2 seconds left")
    ada.write_clues(["last"])
    ada.page.clock.run_for(1)
    expect(ada.task).to_contain_text("Draft saved")


def test_alerts_are_off_until_asked_for_and_come_once_for_each_turn(live, new_page):
    table = tables.writing_clues(live)
    ben = TeamPage.of(new_page, live, table.guesser("white"))
    ben.page.add_init_script(RECORD_ALERTS)
    ben.open(table.id)
    for team in table.teams:
        table.send_clues(team)
    expect(ben.headline).to_have_text("Work out your team’s code")
    assert ben.page.evaluate("alerts") == []

    ben.press("Turn alerts")
    for name in ("Sound", "Notification"):
        ben.dialog.get_by_label(name).check()
    ben.press("Close")
    ben.page.evaluate("alerts.length = 0")
    ben.go_to_background()
    for team in table.teams:
        table.guess(team, team, table.code(team))
    expect(ben.headline).to_have_text("Write your three clues")
    table.send_clues("black")
    expect(ben.timer).to_be_visible()
    assert ben.page.evaluate("alerts") == ["note", "note", "Write your three clues"]


def test_an_advisory_timer_runs_by_the_servers_clock_and_cuts_nobody_off(live, new_page):
    table = tables.writing_clues(live, timer_seconds=120)
    ada = TeamPage.of(new_page, live, table.host)
    ada.page.clock.set_fixed_time("2031-01-01T00:00:00Z")
    table.send_clues("black")
    live.clock.advance(20)
    ada.open(table.id)
    expect(ada.timer).to_have_accessible_name("100 seconds left")

    live.clock.advance(100)
    ada.page.clock.set_fixed_time("2031-01-01T00:01:40Z")
    expect(ada.timer).to_have_accessible_name("Time is up")
    expect(ada.announcer).to_have_text("Time is up")
    expect(ada.task).to_contain_text("Time is up, but you can still finish.")
    ada.send_clues()
    assert table.view()["shown_clues"]["timed_out"] is False


def test_a_tap_is_a_shared_draft_that_any_teammate_confirms(live, new_page):
    table = tables.writing_clues(live)
    table.play_round()
    for team in table.teams:
        table.send_clues(team)
    cy, di = (TeamPage.of(new_page, live, client, table.id) for client in table.teams["black"])

    cy.digit(0, 3).check()
    expect(di.digit(0, 3)).to_be_checked()
    di.digit(1, 3).check()
    expect(cy.task).to_contain_text("A code never has the same number twice.")
    expect(cy.button("Confirm")).to_be_disabled()
    cy.assert_usable()
    cy.digit(1, 4).check()
    cy.digit(2, 2).check()
    expect(di.button("Confirm 3-4-2")).to_be_enabled()
    assert table.view(table.teams["black"][0])["sent"]["guess"] is None

    di.press("Confirm 3-4-2")
    expect(cy.headline).to_have_text("Waiting for Ada")
    expect(cy.task.locator(".digit")).to_have_text(["3", "4", "2"])


def test_the_reveal_moves_only_for_those_who_allow_motion(live, new_page):
    table = tables.guessing_white(live)
    options = {"viewport": DESKTOP, "reduced_motion": "no-preference"}
    ada = TeamPage.of(new_page, live, table.host, table.id, **options)
    code = table.code("white")
    table.guess("white", "white", code)

    digits = ada.reveal.locator(".digit")
    expect(digits).to_have_text([str(digit) for digit in code])
    expect(ada.announcer).to_contain_text(f"White’s code was {'-'.join(map(str, code))}.")
    expect(digits.first).to_have_css("animation-name", "turn-over")
    ada.page.emulate_media(reduced_motion="reduce")
    expect(digits.first).to_have_css("animation-name", "none")
    ada.assert_usable()

    ada.press("Continue")
    ada.page.reload()
    expect(ada.headline).to_have_text("Waiting for Di")
    expect(ada.reveal).to_be_hidden()
