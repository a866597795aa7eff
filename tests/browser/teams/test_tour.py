"""What must hold on every screen and dialog of the team page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.support import assert_no_sideways_scroll, double_tap
from tests.browser.teams import tour
from tests.browser.teams.page import TeamPage

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 720}
ZOOMED_PHONE = {"width": 195, "height": 360}
# In the tab's storage, since a tap may load another page.
COUNT_TAPS = """document.addEventListener("click", (event) => {
    const isOnControl = event.target.closest("button, a, summary, label, dialog");
    if (event.detail && isOnControl) sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
})"""
CUT_OFF = """() => [...document.querySelectorAll("button, label, .digit, .tally > span, h2")]
    .filter((box) => box.checkVisibility() && !box.matches(".chat-shortcut"))
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || box.scrollHeight > box.clientHeight + 4)
    .map((box) => box.outerHTML)"""
STICKY_SHARE = """() => {
    const bar = document.querySelector(".top");
    return bar && getComputedStyle(bar).position === "sticky" ? bar.offsetHeight / innerHeight : 0;
}"""


def assert_fits(page):
    assert_no_sideways_scroll(page)
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(STICKY_SHARE) < 1 / 3


@pytest.mark.parametrize("stop", tour.STOPS)
def test_it_is_accessible_and_holds_at_twice_the_zoom_or_text_size(live, new_page, stop):
    # French has the longer words.
    page = new_page(viewport=PHONE, locale="fr-FR")
    tour.visit(page, live, stop)
    TeamPage(page).assert_usable()
    page.set_viewport_size(ZOOMED_PHONE)
    assert_fits(page)
    page.set_viewport_size(PHONE)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert_fits(page)


def test_in_forced_colours_a_pick_and_a_token_still_show(live, new_page):
    page = new_page(forced_colors="active")
    tour.visit(page, live, "intercepting")
    picked = page.locator(".picker label:has(:checked)").first
    other = page.locator(".picker label:not(:has(:checked))").first
    look = "(box) => getComputedStyle(box).backgroundColor"
    assert picked.evaluate(look) != other.evaluate(look)

    tour.visit(page, live, "finished")
    expect(page.locator(".score .miscommunication").first).to_have_css("border-top-style", "solid")
    expect(page.locator(".score .empty").first).to_have_css("border-top-style", "dashed")


@pytest.mark.parametrize("stop", tour.DIALOGS)
def test_back_closes_the_dialog_and_stays_on_the_screen(live, page, stop):
    tour.visit(page, live, stop)
    address = page.url
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page).to_have_url(address)


def test_back_leads_from_a_room_to_the_home_screen_that_opened_it(live, page):
    tour.visit(page, live, "computer game")
    player = TeamPage(page)
    player.press("Open the room")
    expect(player.headline).to_have_text("Waiting for more players")
    page.go_back()
    expect(player.button("Play with the computer")).to_be_visible()
    expect(player.dialog).to_have_count(0)
    page.go_forward()
    expect(player.headline).to_have_text("Waiting for more players")


@pytest.mark.parametrize("stop", tour.STOPS)
def test_every_button_takes_a_double_tap_as_one(live, new_page, stop, tapped):
    page = new_page(viewport=PHONE, has_touch=True)
    page.context.add_init_script(COUNT_TAPS)
    writes = []
    page.on("request", lambda call: call.method != "GET" and writes.append(call))
    scope = "dialog" if stop in tour.DIALOGS else "body"
    buttons = page.locator(f"{scope} button:visible:enabled:not([aria-disabled=true])")

    tour.visit(page, live, stop)
    names = buttons.evaluate_all("(all) => all.map((one) => one.ariaLabel ?? one.textContent)")
    assert names
    is_fresh = True
    for index, name in enumerate(names):
        button = (stop if scope == "dialog" else scope, re.sub(r"(?<=Options).*", "", name))
        if button in tapped:
            continue
        tapped.add(button)
        if not is_fresh:
            live.redis.client.flushall()
            page.evaluate("localStorage.clear(); sessionStorage.clear()")
            tour.visit(page, live, stop)
        is_fresh = False
        page.evaluate("sessionStorage.taps = 0")
        writes.clear()
        double_tap(buttons.nth(index))
        page.wait_for_timeout(300)
        assert page.wait_for_function("sessionStorage.taps").json_value() == "1", name
        calls = [(call.method, call.url, call.post_data) for call in writes]
        assert len(set(calls)) == len(calls), name


@pytest.fixture(scope="module")
def tapped():
    """A button that many screens have is tried on the first."""
    return set()
