"""Statistics against everyone's, and the boards of groups."""

import re

from playwright.sync_api import expect

from cipherday import limits
from tests.browser.daily import page as daily
from tests.browser.daily.page import TODAY, button
from tests.browser.support import MARKUP, double_tap
from tests.support.client import misses


def test_statistics_show_the_streak_and_compare_with_everyone(page, live, player):
    live.clock.set("2027-02-28T08:00:00Z")
    player.guess(player.start(), live.daily_code("2027-02-28"))
    live.clock.set(f"{TODAY}T08:00:00Z")
    code = live.daily_code(TODAY)
    for rows in ([code], [*misses(code, 3), code], [*misses(code, 4), code], misses(code)):
        other = live.player()
        other.guess(other.start(), *rows)

    daily.guess(daily.visit(daily.sign_in(page, live, player)), *misses(code, 1), code)
    expect(page.locator(".comparison")).to_have_text("Fewer tries than 75% of other players.")
    expect(page.locator(".streak")).to_have_text("2-day streak")

    button(page, "Statistics").click()
    stats = daily.sheet(page, "Statistics")
    expect(stats.locator(".figures dd")).to_have_text(["2", "100%", "2", "2", "980", "1000"])
    expect(stats.locator(".chart").first.locator("b")).to_have_text(list("1100000"))
    expect(stats.locator(".chart").last.locator("b")).to_have_text(list("1101101"))
    expect(stats).to_contain_text("5 players, 80% solved it")
    expect(button(stats, "March 1, 2027, won, 960 points")).to_be_visible()


def test_a_group_is_created_joined_by_link_and_left(page, new_page, live):
    code = live.daily_code(TODAY)
    daily.guess(daily.visit(page), *misses(code, 1), code)
    groups = daily.open_from_menu(page, "Groups")
    groups.get_by_label("Group name").fill("Night shift")
    groups.get_by_label("Your name").fill("Night owl")
    button(groups, "Create group").click()
    link = page.get_by_label("Invitation link").input_value()

    friend = daily.visit(new_page(), link)
    invitation = daily.sheet(friend, "Night shift")
    invitation.get_by_label("Your name").fill("Early bird")
    button(invitation, "Join group").click()
    expect(invitation).to_contain_text("No result from Early bird.")
    daily.close_sheet(friend)
    bird = daily.player_of(friend, live)
    game = bird.start()
    for _ in range(5):
        bird.post(f"/games/{game['id']}/jokers")
    bird.guess(game, code)

    button(daily.open_from_menu(friend, "Groups"), "Night shift").click()
    cells = friend.locator("tbody :is(th, td)")
    expect(cells).to_have_text(
        ["1", "Night owl", "2", "0", "1", "960", "2", "Early bird (you)", "1", "5", "1", "700"]
    )
    assert code not in friend.locator("table").inner_text()
    friend.get_by_label("7 days").check()
    expect(cells.nth(2)).to_have_text("1/1")
    button(friend, "Earlier").click()
    expect(friend.get_by_text("No results yet.")).to_be_visible()

    button(friend, "Leave group").click()
    button(daily.sheet(friend, "Leave group"), "Leave group").click()
    expect(daily.sheet(friend, "Groups")).not_to_contain_text("Night shift")


def test_a_link_to_a_group_that_is_gone_says_so(page):
    daily.visit(page, "/?group=abc")
    expect(daily.sheet(page, "Groups")).to_contain_text("This group no longer exists")


def test_markup_in_names_stays_text(page, live):
    winner, idler = live.player(name=MARKUP), live.player(name=MARKUP)
    winner.guess(winner.start(), live.daily_code(TODAY))
    group = winner.post("/groups", {"name": MARKUP})
    idler.put(f"/groups/{group['id']}/membership")

    board = daily.sheet(daily.visit(daily.sign_in(page, live, idler), group["url"]), MARKUP)
    expect(board.get_by_role("rowheader")).to_contain_text(MARKUP)
    expect(board).to_contain_text(f"No result from {MARKUP} #")
    button(board, "All groups").click()
    expect(button(page, MARKUP)).to_be_visible()
    expect(page.locator("dialog img")).to_have_count(0)


def open_group(page, live, player):
    group = player.post("/groups", {"name": "Night shift"})
    daily.visit(daily.sign_in(page, live, player), group["url"])
    return group, daily.sheet(page, "Night shift")


def test_the_last_member_is_warned_that_leaving_deletes_the_group(page, live, player):
    group, board = open_group(page, live, player)
    double_tap(button(board, "Leave group"))
    question = daily.sheet(page, "Leave group")
    expect(question).to_contain_text("“Night shift” will be deleted")
    button(question, "Cancel").click()

    live.player().put(f"/groups/{group['id']}/membership")
    button(board, "Leave group").click()
    expect(question).to_contain_text("Its link lets you join again.")


def test_the_week_is_headed_by_its_range_and_refreshed_on_return(page, live, player):
    _, board = open_group(page, live, player)
    board.get_by_label("7 days").check()
    expect(board.locator(".stepper b")).to_have_text(re.compile(r"February 23\s–\sMarch 1"))
    expect(daily.sheet(page, "Night shift")).to_contain_text("No results yet.")
    player.guess(player.start(), live.daily_code(TODAY))
    daily.come_back(page)
    expect(board.get_by_role("cell", name="1/1")).to_be_visible()


def test_an_invitation_offers_to_bring_ones_player_before_enrolling_another(page, live):
    regular = live.player(name="Night owl")
    group = live.player().post("/groups", {"name": "Night shift"})
    invitation = daily.sheet(daily.visit(page, group["url"]), "Night shift")
    expect(invitation.get_by_role("button")).to_have_text(
        ["", "Already play? Bring your player", "Join group", "No thanks"]
    )
    button(invitation, "Bring your player").click()
    daily.enter_secret(page, regular.post("/me/transfer-code")["transfer_code"])
    daily.answer(page, "Continue")
    expect(invitation.get_by_label("Your name")).to_have_count(0)
    button(invitation, "Join group").click()
    expect(invitation).to_contain_text("Night owl")
    assert regular.get(f"/groups/{group['id']}")["member_count"] == 2


def test_right_to_left_names_do_not_reorder_their_neighbours(page, live):
    names = ["נועה", "312", "דן"]
    first, *others = (live.player(name=name) for name in names)
    group = first.post("/groups", {"name": "קבוצה 1"})
    for other in others:
        other.put(f"/groups/{group['id']}/membership")
    board = daily.sheet(daily.visit(daily.sign_in(page, live, first), group["url"]), group["name"])
    lefts = board.locator("p bdi").evaluate_all("all => all.map((name) => name.offsetLeft)")
    assert len(lefts) == len(names)
    assert lefts == sorted(lefts)
    button(board, "Leave group").click()
    expect(daily.sheet(page, "Leave group")).to_contain_text(f"\u2068{group['name']}\u2069")


def test_namesakes_are_told_apart_on_a_board(page, live):
    sams = [live.player(name=name) for name in ("Sam", "sam")]
    sams[0].guess(sams[0].start(), live.daily_code(TODAY))
    group = sams[0].post("/groups", {"name": "Night shift"})
    sams[1].put(f"/groups/{group['id']}/membership")
    board = daily.sheet(
        daily.visit(daily.sign_in(page, live, sams[1]), group["url"]), "Night shift"
    )
    first, second = (sam.id[:4].upper() for sam in sams)
    expect(board.get_by_role("rowheader")).to_have_text(f"Sam #{first}")
    expect(board).to_contain_text(f"No result from sam #{second}.")


def test_a_challenges_maker_finds_its_link_and_results_again(page, new_page, live, player):
    challenge = player.post("/challenges", {"code": "00712"})
    daily.visit(daily.sign_in(page, live, player), challenge["url"])
    expect(page.locator("#note")).to_contain_text("You chose this code yourself.")
    button(page, "See the results").click()
    challenges = daily.sheet(page, "Challenges")
    expect(challenges).to_contain_text("Nobody has finished it yet.")
    expect(challenges.get_by_label("Challenge link")).to_have_value(challenge["url"])

    friend = daily.visit(new_page(), challenge["url"])
    expect(friend.locator("#note")).to_contain_text("They will see your name and result.")
    expect(button(friend, "Bring your player")).to_be_visible()
    daily.guess(friend, "01234")
    button(daily.open_from_menu(daily.visit(friend), "More codes"), "Challenges").click()
    button(friend, "5 tries left").click()
    expect(daily.played_rows(friend)).to_have_text(["01234"])
    daily.guess(friend, "00712")

    daily.come_back(page)
    name = daily.player_of(friend, live).get("/me")["name"]
    expect(challenges.locator("tbody :is(th, td)")).to_have_text([name, "2", "0", "960"])


def test_a_popular_challenge_shows_all_its_results_on_request(page, live, player):
    challenge = player.post("/challenges", {"code": "00712"})
    for friend in (live.player() for _ in range(11)):
        friend.guess(friend.start(mode="challenge", challenge=challenge["id"]), "00712")
    daily.visit(daily.sign_in(page, live, player))
    button(daily.open_from_menu(page, "More codes"), "Challenges").click()
    expect(page.get_by_role("rowheader")).to_have_count(10)
    button(page, "Show all results").click()
    expect(page.get_by_role("rowheader")).to_have_count(11)


def test_the_player_of_a_full_challenge_is_told_before_and_after(page, live, player):
    challenge = player.post("/challenges", {"code": "00712"})
    for friend in (live.player() for _ in range(limits.RESULTS_PER_CHALLENGE)):
        friend.guess(friend.start(mode="challenge", challenge=challenge["id"]), "00712")
    daily.visit(page, challenge["url"])
    expect(page.locator("#note")).to_contain_text("This challenge is full")
    daily.guess(page, "00712")
    expect(page.locator("#result")).to_contain_text("its maker will not see your result")


def test_a_closed_invitation_waits_under_groups_until_it_is_answered(page, live, player):
    for name in ("Night shift", "Day shift"):
        daily.sheet(daily.visit(page, player.post("/groups", {"name": name})["url"]), name)
        daily.close_sheet(page)
    groups = daily.open_from_menu(page, "Groups")
    button(groups, "Day shift You are invited").click()
    button(daily.sheet(page, "Day shift"), "No thanks").click()
    expect(groups.locator(".entry")).to_have_text(["Night shift You are invited"])
    button(groups, "Night shift").click()
    daily.sheet(page, "Night shift").get_by_label("Your name").fill("Lark")
    button(page, "Join group").click()
    expect(button(page, "Get a recovery key")).to_be_visible()
    button(page, "All groups").click()
    expect(groups.locator(".entry")).to_have_text(["Night shift 2 members"])


def test_namesakes_whose_ids_begin_alike_get_longer_tags(page):
    people = [{"id": id, "name": "Sam"} for id in ("abcdefgh", "abcdezzz", "wxyz2345")]
    script = """async (people) => {
        const main = document.querySelector("script[type=module]").src;
        const { distinctNames } = await import(new URL("../shared/names.js", main));
        return people.map(distinctNames(people));
    }"""
    assert daily.visit(page).evaluate(script, people) == ["Sam #ABCDEF", "Sam #ABCDEZ", "Sam #WXYZ"]
