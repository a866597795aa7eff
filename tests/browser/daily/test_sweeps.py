"""Every button with a double tap, and every screen with Back."""

import re
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import SECRET
from tests.browser.support import double_tap
from tests.support.client import misses

pytestmark = pytest.mark.slow

# The buttons that lead from a won game to each screen.
SCREENS = {
    "help": ["How to play"],
    "stats": ["Statistics"],
    "menu": ["Menu"],
    "coach": ["Menu", "Coach"],
    "settings": ["Menu", "Settings"],
    "modes": ["Menu", "More codes"],
    "archive": ["Menu", "More codes", "Archive"],
    "challenges": ["Menu", "More codes", "Challenges"],
    "groups": ["Menu", "Groups"],
    "group": ["Menu", "Groups", "Night shift"],
    "members": ["Menu", "Groups", "Night shift", "Members"],
    "manage": ["Menu", "Groups", "Night shift", "Group options"],
    "data": ["Menu", "Your data"],
}
QUESTIONS = {
    "deleting": [*SCREENS["data"], "Delete my data"],
    "leaving": [*SCREENS["group"], "Leave group"],
    "removing": [*SCREENS["members"], "Remove Lark"],
    "deleting a group": [*SCREENS["manage"], "Delete group"],
}
LINKS = ("transfer", "invitation")
BOARDS = {
    "playing": [],
    "out of tries": misses(SECRET),
    "free play": misses(SECRET),
    "won": [SECRET],
}
# Digits and steppers are meant to repeat, and a month's first day stands for the others.
SKIPPED = "[data-repeats], [data-repeats] *, .calendar button ~ button"
CONTROLS = f":is(button, [role=switch]):not({SKIPPED}):visible"
_COUNT_CLICKS = """() => {
    window.clicks = 0;
    document.addEventListener("click", () => window.clicks++, true);
}"""


def top_layer(page):
    dialogs = page.locator("dialog[open]")
    return dialogs.last if dialogs.count() else page.locator("body")


def heading(page):
    return page.locator("dialog[open] h2").all_inner_texts()


def arrange(page, live, scene):
    """Brings a new player to the scene. Gives the open dialogs' headings at each step."""
    player = live.player(name="Night owl")
    game = player.guess(player.challenge(SECRET), *BOARDS.get(scene, [SECRET]))
    if scene == "free play":
        player.post(f"/games/{game['id']}/free-play")
    group = player.post("/groups", {"name": "Night shift"})
    live.player(name="Lark").put(f"/groups/{group['id']}/membership")
    page.goto("about:blank")
    daily.visit(daily.sign_in(page, live, player), f"/?game={game['id']}")
    if game["result"] and scene != "free play":
        expect(page.locator("#result")).to_be_visible()
    steps = [[]]
    if scene in LINKS:
        friend = live.player()
        path = {"transfer": ["/me/transfer-code"], "invitation": ["/groups", {"name": "Day"}]}
        page.goto(friend.post(*path[scene])["url"])
        expect(page.locator("dialog form")).to_be_visible()
        steps.append(heading(page))
    for name in (SCREENS | QUESTIONS).get(scene, []):
        daily.button(top_layer(page), name).click()
        daily.sheet(page, name)
        steps.append(heading(page))
    return steps


def test_the_sweeps_know_every_screen():
    folder = Path(str(files("cipherday_web"))) / "static/js"
    navigation = (folder / "daily/navigation.js").read_text("utf-8")
    opened = set(re.findall(r"(\w+): \(\) => import", navigation))
    assert opened == {*SCREENS, "transfer"}


@pytest.mark.parametrize("scene", [*BOARDS, *SCREENS, *QUESTIONS, *LINKS])
def test_a_double_tap_on_any_button_counts_once(new_page, live, scene):
    page = new_page(has_touch=True)
    writes = Counter()
    page.on(
        "request", lambda sent: sent.method == "GET" or writes.update([(sent.method, sent.url)])
    )
    arrange(page, live, scene)
    count = top_layer(page).locator(CONTROLS).count()
    assert count
    for index in range(count):
        if index:
            arrange(page, live, scene)
        for field in top_layer(page).locator("input[required]").all():
            field.fill(SECRET)
        control = top_layer(page).locator(CONTROLS).nth(index)
        name = control.evaluate("(control) => control.outerHTML")
        page.evaluate(_COUNT_CLICKS)
        writes.clear()
        double_tap(control)
        expect(page.locator("html")).not_to_have_attribute("data-shielded", "")
        assert page.evaluate("clicks") == 1, name
        # Starting a game that exists only reads it.
        del writes["POST", f"{live.url}/api/v1/games"]
        assert set(writes.values()) <= {1}, (name, writes)
        assert scene in QUESTIONS or "DELETE" not in dict(writes.keys()), name


@pytest.mark.parametrize("scene", [*SCREENS, *QUESTIONS, *LINKS])
def test_back_closes_one_screen_at_a_time(page, live, scene):
    *earlier, last = arrange(page, live, scene)
    headings = page.locator("dialog[open] h2")
    for step in reversed(earlier):
        page.go_back()
        expect(headings).to_have_text(step)
    daily.wait_for_game(page)

    for step in earlier[1:] if scene in QUESTIONS else [*earlier[1:], last]:
        page.go_forward()
        expect(headings).to_have_text(step)
