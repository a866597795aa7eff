"""What players write: it stays text, keeps its direction and is never translated."""

from playwright.sync_api import expect

from tests.browser.support import MARKUP
from tests.browser.teams import tables
from tests.browser.teams.page import TeamPage
from tests.support.table import other_than

NOA, SAMI = "נועה", "سامي"
LEFT_TO_RIGHT = """(element, pieces) => {
    const leftOf = (piece) => {
        const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        while (texts.nextNode() && !texts.currentNode.data.includes(piece));
        const [range, start] = [new Range(), texts.currentNode.data.indexOf(piece)];
        range.setStart(texts.currentNode, start);
        range.setEnd(texts.currentNode, start + piece.length);
        return range.getBoundingClientRect().left;
    };
    return pieces.sort((a, b) => leftOf(a) - leftOf(b));
}"""
TRANSLATED_TEXT = """() => [...document.querySelectorAll("main *")]
    .filter((element) => element.translate)
    .flatMap((element) => [element.value, ...[...element.childNodes].map((node) => node.data)])
    .join(" ")"""


def assert_drawn_in_order(locator, *pieces):
    expect(locator).to_contain_text(pieces[-1])
    assert locator.evaluate(LEFT_TO_RIGHT, sorted(pieces)) == list(pieces)


def test_markup_stays_text(live, new_page):
    table = tables.writing_clues(live)
    ben = TeamPage.of(new_page, live, table.guesser("white"), table.id)
    table.host.patch("/me", {"name": MARKUP})
    expect(ben.headline).to_have_text(f"Waiting for {MARKUP} and Cy")
    ben.say(MARKUP)
    expect(ben.chat).to_have_text(f"Ben {MARKUP}")
    table.send_clues("white", [MARKUP, "<b>two</b>", "{name}"])
    table.send_clues("black")
    expect(ben.task.locator("legend")).to_have_text([MARKUP, "<b>two</b>", "{name}"])
    table.guess("white", "white", table.code("white"))
    expect(ben.reveal).to_contain_text(MARKUP)
    expect(ben.sheet("white").locator(".columns")).to_contain_text(MARKUP)
    expect(ben.page.locator("main img")).to_have_count(0)


def test_right_to_left_text_never_reorders_its_neighbours(live, new_page):
    table = tables.writing_clues(live, white=["Ada", NOA, SAMI], black=["Cy", "Di"])
    ada = TeamPage.of(new_page, live, table.host, table.id)
    table.guesser("white").post(f"{table.path}/chat", {"text": "3 1 2"})
    assert_drawn_in_order(ada.chat, NOA, "3", "1", "2")
    for team in table.teams:
        table.send_clues(team)
    assert_drawn_in_order(ada.headline, "for", NOA)
    ada.page.goto("/teams")
    assert_drawn_in_order(ada.page.locator(".rooms small"), "Ada", NOA, SAMI, "Cy")


def test_a_browser_translates_no_keyword_and_no_clue(live, new_page):
    table = tables.writing_clues(live, words=[f"zebra{letter}" for letter in "abcdefgh"])
    ada = TeamPage.of(new_page, live, table.host, table.id)

    def assert_untranslated(status):
        expect(ada.status).to_contain_text(status)
        assert "zebra" in ada.page.locator("main").inner_text()
        shown = ada.page.evaluate(TRANSLATED_TEXT)
        assert status in shown
        assert "zebra" not in shown
        assert "hint no" not in shown

    ada.write_clues(["hint no1"])
    assert_untranslated("Write your three clues")
    table.play_round(misses=("white", "black"))
    for team in table.teams:
        table.send_clues(team)
    assert_untranslated("Work out your team’s code")
    for target in table.teams:
        for team in table.teams:
            table.guess(team, target, other_than(table.code(target)))
    assert_untranslated("Tie-break")
    for team in table.teams:
        table.guesser(team).post(f"{table.path}/keyword-guesses", {"keywords": ["zebra"] * 4})
    assert_untranslated("Game over")
