"""One address can neither fill the store nor run a school out of its allowance."""

import re
from contextlib import suppress
from itertools import count

import pytest

from cipherday import limits
from tests.support.client import Client, Refused, misses, refused
from tests.support.contract import DOCUMENT
from tests.support.processes import wait_until
from tests.support.table import Table

_numbers = count()


def used_memory(redis):
    return sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter(count=1000))


def charged(live):
    redis = live.redis.client
    return sum(map(int, redis.mget(["none", *redis.keys("cd:rate:bytes-stored*")])[1:]))


def use_up(live, share):
    key = f"cd:rate:{limits.STORED_BYTES.policy}:{{127.0.0.1}}:{int(live.clock()) // 600}"
    live.redis.client.incrby(key, int(share * limits.STORED_BYTES.allowed) - charged(live))


def wide(length):
    return chr(0x20000 + next(_numbers)) * length


def write_by_every_route(live):
    """Five new players do all that can be done, with the heaviest texts."""
    players = [live.player(name=wide(limits.NAME_LENGTH)) for _ in range(5)]
    host, guest, spare = players[0], players[1], players[4]
    host.patch("/me", {"name": wide(limits.NAME_LENGTH), "timezone": "America/North_Dakota/Center"})
    key = host.post("/me/recovery-key")["recovery_key"]
    host.post("/me/transfer-code")
    live.player(recovery_key=key).delete("/sessions/current")
    host.delete("/sessions/others")

    challenge = host.post("/challenges", {"code": "75370"})["id"]
    game = guest.start(mode="challenge", challenge=challenge)
    path = f"/games/{game['id']}"
    guest.patch(path, {"hard": False})
    guest.guess(game, *misses("75370"))
    guest.post(f"{path}/free-play")
    guest.post(f"{path}/jokers")
    guest.post(f"{path}/reveal")

    group = f"/groups/{host.post('/groups', {'name': wide(limits.GROUP_NAME_LENGTH)})['id']}"
    for player in (guest, spare):
        player.put(f"{group}/membership")
    host.patch(group, {"locked": True})
    host.delete(f"{group}/members/{spare.id}")
    host.delete(f"{group}/removed/{spare.id}")
    host.put(f"{group}/owner", {"player_id": guest.id})
    host.delete(f"{group}/membership")
    guest.delete(f"/groups/{guest.post('/groups', {'name': 'G'})['id']}")

    table = Table(players[:2], players[2:4])
    room = table.path
    host.patch(room, {"words": [wide(4) for _ in range(500)]})
    spare.put(f"{room}/seat", {"team": "black"})
    host.delete(f"{room}/players/{spare.id}/seat")
    host.delete(f"{room}/players/{spare.id}")
    host.delete(f"{room}/removed/{spare.id}")
    host.patch(room, {"locked": False})
    spare.put(f"{room}/membership")
    spare.delete(f"{room}/membership")
    computer = host.post(f"{room}/computers", {"team": "black"})["teams"]["black"]["players"][-1]
    host.patch(f"{room}/computers/{computer['id']}", {"level": "easy"})
    host.delete(f"{room}/players/{computer['id']}")
    guest.post(f"{room}/host-claim")
    host.delete(f"{room}/host-claim")
    table.start()
    table.encryptor("white").put(f"{room}/drafts/clues", {"round": 1, "clues": [wide(100)] * 3})
    for team in table.teams:
        table.send_clues(team, [wide(100) for _ in range(3)])
    turn = {"round": 1, "target": "white"}
    table.guesser("white").put(f"{room}/drafts/guess", {**turn, "code": [1, 2, None]})
    table.guesser("white").patch(f"{room}/drafts/guess", {**turn, "changes": []})
    host.post(f"{room}/abandon")
    table.start()
    for _ in range(2):
        table.play_round(misses=["white", "black"])
    for player in (host, players[2]):
        for _ in range(30):
            player.post(f"{room}/chat", {"text": wide(200)})
        player.put(f"{room}/drafts/keywords", {"keywords": [wide(30)] * 4})
        player.patch(f"{room}/drafts/keywords", {"changes": [{"index": 0, "word": wide(30)}]})
        player.post(f"{room}/keyword-guesses", {"keywords": [wide(30)] * 4})
    host.post(f"{room}/rematch")
    host.post(f"{room}/shuffle")
    host.put(f"{room}/host", {"player_id": guest.id})
    host.delete(f"{room}/seat")
    guest.sign_up(recovery_key=key, merge=True)
    spare.delete("/me")
    return players[2]


def test_every_route_that_writes_is_driven_and_charged_no_less_than_redis_spends(live):
    logged = len(live.log())
    write_by_every_route(live)
    driven = set(re.findall(r'"method":"(\w+)","route":"([^"]+)"', live.log()[logged:]))
    writing = {
        (method.upper(), path.replace("{", "<").replace("}", ">"))
        for path, item in DOCUMENT["paths"].items()
        for method in item.keys() - {"get", "parameters"}
        if not path.endswith("/preview")
    }
    assert writing - driven == set()
    assert 10_000 < used_memory(live.redis.client) <= charged(live)


@pytest.mark.slow
def test_at_its_worst_one_address_adds_under_5_mb_in_an_hour(live):
    redis, words = live.redis.client, [wide(4) for _ in range(500)]
    before = redis.info("memory")["used_memory"]
    write_by_every_route(live)
    players = [live.player() for _ in range(10)]
    for _ in range(6):
        # The largest things first, then small ones into what is left.
        for request in [("/rooms", {"words": words}), ("/challenges", {"code": "75370"})]:
            with refused(429, "rate_limited") as caught:
                for player in players * limits.ROOMS_PER_PLAYER:
                    player.post(*request)
            assert "bytes stored" in caught[0].detail
        live.clock.advance(599)
    for player in players:
        with suppress(Refused):
            player.guess(player.start(), *misses(live.daily_code("2027-03-01")))
    # What is left is the fifth for today's games, which are charged in the same way.
    assert 2_000_000 < redis.info("memory")["used_memory"] - before < 0.8 * 5_000_000


@pytest.mark.slow
def test_a_school_of_300_plays_both_games_for_an_hour(live):
    """Each pupil plays today's code and five more, and two team games of four rounds with chat."""
    secret, group = live.daily_code("2027-03-01"), None
    # The 75 tables all cost the same, so a few stand for them.
    for number in range(4):
        pupils = [live.player(name=f"Pupil {number}{letter}") for letter in "abcd"]
        if number % 8 == 0:
            group = pupils[0].post("/groups", {"name": "Our class"})["id"]
        challenge = pupils[0].post("/challenges", {"code": secret})["id"]
        for pupil in pupils:
            pupil.put(f"/groups/{group}/membership")
            games = [pupil.start(), pupil.start(mode="challenge", challenge=challenge)]
            for game in games + [pupil.start(mode="practice", seed=1) for _ in range(4)]:
                pupil.guess(game, *misses(secret, 4))
        table = Table(pupils[:2], pupils[2:])
        for _ in range(2):
            for pupil in pupils * 5:
                pupil.post(f"{table.path}/chat", {"text": "I think that it is 3, for the volcano"})
            table.start()
            for missed in ([], [], ["black"], ["black"]):
                table.play_round(misses=missed)
            table.host.post(f"{table.path}/rematch")
    assert charged(live) * 75 / 4 < 0.8 * limits.STORED_BYTES.allowed


def test_past_four_fifths_only_todays_game_and_deletion_go_on(live, player):
    room = player.post("/rooms", key="first")
    use_up(live, 0.8)
    for request in [("POST", "/rooms"), ("PUT", f"/rooms/{room['id']}/seat", {"team": "white"})]:
        with refused(429, "rate_limited"):
            player.call(*request)
    assert player.post("/rooms", key="first")["id"] == room["id"]
    assert player.guess(player.start(), live.daily_code("2027-03-01"))["result"] == "won"
    assert Client(live.http_from("127.0.0.2"), player.token).post("/rooms")["phase"] == "lobby"
    use_up(live, 1)
    player.delete("/me")


def test_the_hour_slides_and_retry_after_is_enough(live, player):
    use_up(live, 0.8)
    live.clock.advance(1000)
    with refused(429, "rate_limited") as caught:
        player.post("/rooms")
    live.clock.advance(int(caught[0].headers["Retry-After"]) - 1)
    with refused(429, "rate_limited"):
        player.post("/rooms")
    live.clock.advance(1)
    assert player.post("/rooms")["phase"] == "lobby"


def test_what_computers_store_is_charged_too(live, player):
    seats = [{"team": team} for team in ("white", "white", "black", "black")]
    room = player.post("/rooms", {"computers": seats, "start": True})["id"]
    wait_until(lambda: player.get(f"/rooms/{room}")["result"])
    assert charged(live) > live.redis.client.memory_usage(f"cd:room:{{{room}}}", samples=0)


def test_a_repeat_is_not_charged_and_another_request_under_its_key_is(live, player):
    player.post("/rooms", key="k")
    once = charged(live)
    player.post("/rooms", key="k")
    assert charged(live) == once
    room = player.post("/rooms")["id"]
    before = charged(live)
    player.patch(f"/rooms/{room}", {"words": [wide(4) for _ in range(500)]}, key="k")
    assert charged(live) > before + 8000
