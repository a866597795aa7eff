"""Every screen and dialog of the team page, for the tests that go through them all."""

from playwright.sync_api import expect

from tests.browser.teams import tables
from tests.support.processes import wait_until
from tests.support.table import fresh_clues


def home(service):
    return tables.lobby(service).host, ""


def invitation(service):
    return service.player(), tables.lobby(service).id


def lobby(service):
    table = tables.finished(service)
    table.host.post(f"{table.path}/rematch")
    table.players[-1].delete(f"{table.path}/membership")
    return table.host, table.id


def writing(service):
    table = tables.writing_clues(service, timer_seconds=300)
    table.send_clues("black")
    return table.host, table.id


def absence(service):
    table = tables.guessing_white(service)
    service.clock.advance(61)
    return table.host, table.id


def solo(service):
    ada, room = tables.solo(service)
    return ada, room["id"]


def intercepting(service):
    ada, room = tables.solo(service)
    path = f"/rooms/{room['id']}"
    ada.post(f"{path}/clues", {"round": 1, "clues": fresh_clues()})
    wait_until(lambda: (view := ada.get(path))["round"] == 2 and view["shown_clues"])
    ada.post(f"{path}/guesses", {"round": 2, "target": "white", "code": [1, 2, 3]})
    wait_until(lambda: ada.get(path)["suggestions"]["guess"])
    return ada, room["id"]


def tiebreak(service):
    table = tables.tiebreak(service)
    return table.players[1], table.id


def finished(service):
    table = tables.finished(service)
    return table.host, table.id


# Each stop is a screen, then the text keys of the buttons that are pressed on it.
SCREENS = {
    "home": (home,),
    "invitation": (invitation,),
    "lobby": (lobby,),
    "writing": (writing,),
    "absence": (absence,),
    "solo": (solo,),
    "reveal": (intercepting,),
    "intercepting": (intercepting, "continue"),
    "tiebreak": (tiebreak,),
    "finished": (finished,),
}
DIALOGS = {
    "help": (home, "help.more"),
    "preferences": (home, "preferences"),
    "new room": (home, "home.create"),
    "computer game": (home, "home.computers"),
    "bring player": (invitation, "bringPlayer"),
    "settings": (lobby, "move.configure"),
    "add computer": (lobby, "computer.add"),
    "last game": (lobby, "lastGame.open"),
    "name": (writing, "name.change"),
    "manage": (writing, "manage"),
    "invite": (writing, "invite"),
    "confirm": (writing, "move.abandon"),
}
STOPS = SCREENS | DIALOGS


def visit(page, service, stop):
    """Brings the page to that stop, in a new room, whatever its language."""
    set_up, *keys = STOPS[stop]
    client, room_id = set_up(service)
    cookie = {"name": "cipherday_session", "value": client.token, "url": service.url}
    page.context.add_cookies([cookie])
    page.goto(f"/teams/{room_id}".rstrip("/"))
    expect(page.locator("main button:visible").first).to_be_visible()
    for key in keys:
        selector = f"[data-key^='{key}'], [data-text='{key}'], [data-label='{key}']"
        page.locator(selector).locator("visible=true").first.click()
    expect(page.get_by_role("dialog")).to_have_count(int(stop in DIALOGS))
