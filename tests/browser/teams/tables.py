"""Rooms brought to a known state through the API."""

from tests.support.table import Table


def lobby(service, white=("Ada", "Ben"), black=None, **settings):
    """Ada, the host, and Ben are White. Cy and Di are Black, or Cy alone in a trio."""
    if black is None:
        black = ["Cy"] if settings.get("variant") == "trio" else ["Cy", "Di"]
    teams = ([service.player(name=name) for name in names] for names in (white, black))
    return Table(*teams, **settings)


def writing_clues(service, **settings):
    """Round 1, in which Ada and Cy are the Encryptors."""
    return lobby(service, **settings).start()


def guessing_white(service, **settings):
    table = writing_clues(service, **settings)
    for team in table.teams:
        table.send_clues(team)
    return table


def tiebreak(service):
    table = writing_clues(service)
    for _ in range(2):
        table.play_round(misses=("white", "black"))
    return table


def keywords(table, team):
    return table.view(table.teams[team][0])["you"]["keywords"]


def finished(service):
    """Black has missed its own code twice."""
    table = writing_clues(service)
    for _ in range(2):
        table.play_round(misses=("black",))
    return table


def solo(service, **settings):
    """Ada is round 1's Encryptor, with a computer against two more. Gives her and the room."""
    ada = service.player(name="Ada")
    computers = [{"team": team} for team in ("white", "black", "black")]
    room = ada.post("/rooms", {"team": "white", "computers": computers, "start": True, **settings})
    return ada, room
