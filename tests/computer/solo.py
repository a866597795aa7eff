"""One person in a room of computers, through the API."""

from tests.support.table import fresh_clues


class Solo:
    """The person is White's first Encryptor, unless `team` is None and they only watch."""

    def __init__(self, person, team="white", level="normal", **options):
        seats = ["white", "black", "black"] + ([] if team else ["white"])
        body = {"computers": [{"team": seat, "level": level} for seat in seats], "start": True}
        self.person = person
        self.id = person.post("/rooms", body | ({"team": team} if team else {}) | options)["id"]
        self.path = f"/rooms/{self.id}"

    def view(self):
        return self.person.get(self.path)

    def await_turn(self):
        """The room, once no computer has anything left to do."""
        with self.person.follow(self.id) as views:
            return next(filter(is_at_rest, views))

    def move(self, view, clues=None):
        path, body = next_move(view, clues or fresh_clues())
        return self.person.post(self.path + path, body)

    def play_out(self):
        with self.person.follow(self.id) as views:
            for view in filter(is_at_rest, views):
                if view["phase"] == "finished":
                    break
                self.move(view)
        return view


def next_move(view, clues):
    """A path and a body: these clues, or the computer's suggestion, or else a blind guess."""
    suggested, number = view["suggestions"], view["round"]
    if view["phase"] == "clues":
        return "/clues", {"round": number, "clues": clues}
    if view["phase"] == "tiebreak":
        return "/keyword-guesses", {"keywords": suggested["keywords"]}
    code, target = suggested["guess"] or [1, 2, 3], view["shown_clues"]["team"]
    return "/guesses", {"round": number, "target": target, "code": code}


def is_at_rest(view):
    you = view["you"]
    if any(wait["players"] != [you["id"]] for wait in view["waiting_for"]):
        return False
    if view["phase"] == "tiebreak":
        return view["suggestions"]["keywords"] is not None
    shown = view["shown_clues"]
    return not shown or shown["team"] == you["team"] or view["suggestions"]["guess"] is not None
