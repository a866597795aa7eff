"""One journey through each game in Firefox and in WebKit. Every other test runs in Chromium."""

import pytest

from tests.browser import engines
from tests.browser.daily.page import TODAY
from tests.support.client import misses
from tests.support.processes import wait_until
from tests.support.table import Table

pytestmark = pytest.mark.slow


@pytest.fixture(params=[engines.firefox, engines.webkit])
def tab(request, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened
        assert not opened.faults()


def test_the_daily_code_is_played_resumed_and_won(tab, live):
    code = live.daily_code(TODAY)
    first, second = misses(code, 2)
    tab.open(live.url)
    tab.see("No. 425")
    for key in [*first, "Enter"]:
        tab.press(key)
    tab.see("5 tries left")
    tab.type(f"{second}\n")
    tab.see("4 tries left")

    tab.reload()
    tab.see(" ".join(first + second))
    tab.press("Menu")
    tab.see("More codes")
    tab.evaluate("history.back()")
    wait_until(lambda: tab.evaluate("!document.querySelector('dialog')"))

    tab.type(f"{code}\n")
    tab.see("840 pts")
    tab.press("Statistics")
    tab.see("One player so far, with 840 points.")


def test_a_room_is_joined_and_a_round_is_played(tab, live):
    ada, cy, di = (live.player(name=name) for name in ("Ada", "Cy", "Di"))
    table = Table([ada], [cy, di])
    tab.open(table.view()["url"])
    tab.press("Join White")
    tab.fill("Your name", "Ben\n")
    tab.see("Waiting for Ada")

    table.start()
    code, black_code = table.code("white"), table.code("black")
    table.send_clues("white", ["hint one1", "hint two2", "hint three3"])
    table.send_clues("black")
    tab.see("hint three3")
    for place, digit in enumerate(code):
        tab.press(str(digit), nth=place)
    tab.press(f"Confirm {'-'.join(map(str, code))}")
    tab.see("White found their code.")

    # The page would fall back on polling, and so hide a stream that this engine cannot read.
    polls = f"performance.getEntriesByName('{live.url}/api/v1{table.path}').length"
    polls_before = tab.evaluate(polls)
    table.guess("black", "black", black_code)
    tab.see("Write your three clues")
    assert tab.evaluate(polls) == polls_before

    clues = ["écho no1x", "tide no2x", "salt no3x"]
    for place, clue in zip(("First", "Second", "Third"), clues, strict=True):
        tab.fill(f"{place} clue", clue)
    tab.press("Send the clues")
    table.send_clues("black")
    assert wait_until(lambda: table.view()["shown_clues"])["clues"] == clues
