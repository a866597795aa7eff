"""The team's chat, and the messages that come to the player."""

from playwright.sync_api import expect

from tests.browser.support import SMALL_PHONE, assert_no_sideways_scroll
from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage

SHORT_PHONE = {"width": 390, "height": 720}
COVERED_BY = """(message) => {
    const { top, right, bottom, left } = message.getBoundingClientRect();
    const overlaps = (box) =>
        box.top < bottom - 1 && box.bottom > top + 1 && box.left < right && box.right > left;
    return [...document.querySelectorAll(".status, .score, button, a, input")]
        .filter((other) => other !== message && overlaps(other.getBoundingClientRect()))
        .map((other) => other.outerHTML);
}"""


def type_lines(player, *lines):
    for line in lines:
        player.chat_field.press_sequentially(line)
        player.chat_field.press("Enter")


def test_a_chat_line_out_of_sight_is_brought_to_the_player(live, new_page):
    table = tables.writing_clues(live)
    ada = TeamPage.of(new_page, live, table.host, table.id, viewport=SMALL_PHONE)
    table.guesser("white").post(f"{table.path}/chat", {"text": "w" * 200})
    unread = ada.page.get_by_role("button", name="New message")
    expect(unread).to_contain_text("Ben www")
    assert_no_sideways_scroll(ada.page)
    unread.click()
    expect(ada.chat).to_be_in_viewport()
    expect(unread).to_be_hidden()


def test_a_message_neither_covers_nor_moves_a_control(live, new_page):
    table = tables.guessing_white(live, white=["Ada", "Ben", "Eve"])
    ben = TeamPage.of(new_page, live, table.guesser("white"), table.id, viewport=SHORT_PHONE)
    place = ben.digit(2, 1).bounding_box()
    table.teams["white"][2].post(f"{table.path}/chat", {"text": "the last one is a 4 " * 9})
    assert ben.page.get_by_role("button", name="New message").evaluate(COVERED_BY) == []
    assert ben.digit(2, 1).bounding_box() == place

    table.host.put(f"{table.path}/host", {"player_id": table.teams["black"][0].id})
    assert ben.page.locator(".toast").evaluate(COVERED_BY) == []


def test_lines_written_while_one_is_in_flight_follow_it_in_order(live, new_page):
    table = tables.lobby(live)
    ada = TeamPage.of(new_page, live, table.host, table.id)
    next_line = ada.hold_requests("**/chat")
    type_lines(ada, "one", "two", "two")
    for _ in range(3):
        next_line().continue_()
    expect(ada.chat.locator("p")).to_have_text(["Ada one", "Ada two", "Ada two"])


def test_quick_lines_wait_for_no_timer_and_a_reload_puts_no_sent_one_back(live, new_page):
    table = tables.lobby(live)
    ada = TeamPage.of(new_page, live, table.host)
    ada.page.clock.install(time=0)
    ada.open(table.id).page.clock.pause_at(5)
    lines = ["one", "two", "three", "four"]
    type_lines(ada, *lines)
    expect(ada.chat.locator("p")).to_have_text([f"Ada {line}" for line in lines])

    next_line = ada.hold_requests("**/chat")
    type_lines(ada, "five", "six")
    next_line().fetch()
    ada.page.reload()
    expect(ada.chat.locator("p")).to_have_count(5)
    expect(ada.chat_field).to_have_value("six")
    ada.page.unroute_all(behavior="ignoreErrors")


def test_a_half_typed_line_does_not_follow_its_writer_to_the_other_team(live, new_page):
    table = tables.lobby(live)
    ada = TeamPage.of(new_page, live, table.host, table.id)
    ada.chat_field.fill("for White only")
    ada.press("Join Black")
    expect(ada.team("black")).to_contain_text("Ada")
    expect(ada.chat_field).to_have_value("")


def test_a_line_that_cannot_be_sent_comes_back_and_survives_a_reload(live, new_page):
    table = tables.lobby(live)
    ada = TeamPage.of(new_page, live, table.host, table.id)
    ada.page.route("**/chat", lambda route: route.abort())
    type_lines(ada, "one")
    ada.chat_field.press_sequentially("tw")
    expect(ada.page.locator(".chat")).to_contain_text("The server did not answer.")
    ada.chat_field.press("o")
    expect(ada.chat_field).to_have_value("one two")

    ada.page.reload()
    expect(ada.chat_field).to_have_value("one two")


def test_hiding_secrets_hides_the_chat_and_a_refusal_that_quotes_a_keyword(live, new_page):
    table = tables.writing_clues(live, words=[f"zebra{letter}" for letter in "abcdefgh"])
    ada = TeamPage.of(new_page, live, table.host, table.id, viewport=SMALL_PHONE)
    ada.write_clues(["one", tables.keywords(table, "white")[0], "three"])
    ada.press("Send the clues")
    expect(ada.task.get_by_role("alert").first).to_contain_text("zebra")
    ada.press("Hide secrets")
    table.guesser("white").post(f"{table.path}/chat", {"text": "zebra is 1"})
    expect(ada.page.get_by_role("button", name="New message")).to_be_visible()
    assert "zebra" not in ada.page.content()

    ada.press("Show secrets")
    expect(ada.chat).to_contain_text("zebra is 1")

    # The lobby has no secrets, and no button to show them.
    ada.press("Hide secrets")
    table.host.post(f"{table.path}/abandon")
    expect(ada.chat_field).to_be_visible()


def test_an_encryptor_talks_while_their_team_intercepts(live, new_page):
    table = tables.writing_clues(live)
    table.play_round()
    for team in table.teams:
        table.send_clues(team)
    di = TeamPage.of(new_page, live, table.encryptor("black"), table.id)
    di.say("I think 3 first")
    expect(di.chat).to_have_text("Di I think 3 first")
    table.guess("black", "white", [1, 2, 3])
    expect(di.chat_field).not_to_be_editable()
