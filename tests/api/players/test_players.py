import pytest

from cipherday import limits
from tests.support.client import refused
from tests.support.table import Table


def stored_bytes(live):
    redis = live.redis.client
    hashes = [redis.hgetall(key) for key in redis.scan_iter(_type="hash")]
    return repr([redis.keys(), hashes]).encode()


def test_a_session_needs_no_input(live):
    player = live.http.post("/api/v1/sessions").json()["player"]
    assert (player["timezone"], player["has_name"]) == ("UTC", False)


def test_only_a_hash_of_the_token_is_stored(live, player):
    assert player.id.encode() in stored_bytes(live)
    assert player.token.partition(".")[2].encode() not in stored_bytes(live)


def test_a_wrong_token_is_no_session(live, player):
    for token in (None, "nonsense", f"{player.id}.{'0' * 40}", f"{'a' * 16}.{'0' * 40}"):
        with refused(401, "no_session") as caught:
            live.client(token).get("/me")
        assert caught[0].headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Night \t owl\n", "Night owl"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eowl\x00", "owl"),
        ("<img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"),
    ],
)
def test_a_name_is_one_clean_line_of_text(player, typed, name):
    assert player.patch("/me", {"name": typed})["name"] == name


@pytest.mark.parametrize(("name", "code"), [(" \u200b", "text_empty"), ("n" * 31, "text_too_long")])
def test_a_bad_name_changes_nothing(player, name, code):
    before = player.get("/me")
    with refused(422, code):
        player.patch("/me", {"name": name, "timezone": "Asia/Tokyo"})
    assert player.get("/me") == before


def test_every_key_expires_and_a_move_lengthens_a_players_life(live, player):
    redis, key = live.redis.client, f"cd:player:{{{player.id}}}"
    game = player.start()
    assert redis.ttl(key) == pytest.approx(7 * limits.DAY, abs=600)
    player.guess(game, "01234")
    assert redis.ttl(key) == pytest.approx(400 * limits.DAY, abs=600)

    redis.expire(key, 100)
    redis.delete(f"{key}:rate")
    player.get("/me")
    assert redis.ttl(key) == pytest.approx(400 * limits.DAY, abs=600)

    player.challenge("75370")
    player.post("/groups", {"name": "Night shift"})
    player.post("/me/transfer-code")
    Table.of(live).start()
    # The archive needs each date's code for good.
    kept_for_ever = {key.split(b":")[1] for key in redis.scan_iter() if redis.ttl(key) == -1}
    assert kept_for_ever == {b"daily-code"}


class TestTransfer:
    def test_the_code_joins_the_same_player_once(self, live, player):
        game = player.guess(player.start(), "01234")
        code = player.post("/me/transfer-code")["transfer_code"]
        other_device = live.player(transfer_code=f" {code.lower().replace('-', ' ')}\n")
        assert other_device.reread(game) == player.reread(game) == game
        with refused(422, "unknown_transfer_code"):
            live.player(transfer_code=code)

        other_device.delete("/sessions/current")
        with refused(401, "no_session"):
            other_device.get("/me")
        assert player.reread(game) == game

    def test_its_link_does_as_well(self, live, player):
        assert live.player(transfer_code=player.post("/me/transfer-code")["url"]).id == player.id

    def test_an_expired_or_replaced_code_is_refused(self, live, player):
        replaced, expired = (player.post("/me/transfer-code")["transfer_code"] for _ in range(2))
        with refused(422, "unknown_transfer_code"):
            live.player(transfer_code=replaced)
        live.clock.advance(limits.TRANSFER_LIFETIME + 1)
        with refused(422, "unknown_transfer_code"):
            live.player(transfer_code=expired)

    def test_guessing_at_codes_is_rate_limited(self, live, player):
        code = player.post("/me/transfer-code")["transfer_code"]
        for _ in range(limits.WRONG_TRANSFER_CODES.allowed):
            with refused(422, "unknown_transfer_code"):
                live.player(transfer_code="CCCC-CCCC-CCCC")
        with refused(429, "rate_limited"):
            live.player(transfer_code=code)


@pytest.fixture
def busy_player(live):
    """One with something of every kind, and a friend who shares their group and room."""
    player, friend = live.player(name="Night owl"), live.player()
    player.guess(player.start(), live.daily_code("2027-03-01"))
    player.challenge("75370")
    player.post("/me/transfer-code")
    group = player.post("/groups", {"name": "Night shift"})
    friend.put(f"/groups/{group['id']}/membership")
    table = Table([player, friend], [])
    player.post(f"{table.path}/chat", {"text": "Anyone there?"})
    return player, friend


def test_the_export_has_everything(busy_player):
    player, _ = busy_player
    export = player.get("/me/export")
    assert (export["player"], export["stats"]) == (player.get("/me"), player.get("/me/stats"))
    assert [game["mode"] for game in export["games"]] == ["daily", "challenge"]
    assert [challenge["code"] for challenge in export["challenges"]] == ["75370"]
    assert [group["name"] for group in export["groups"]] == ["Night shift"]
    room_id = export["rooms"][0]["id"]
    player.delete(f"/rooms/{room_id}/membership")
    assert player.get("/me/export")["chat"] == [{"room": room_id, "text": "Anyone there?"}]


def test_deletion_leaves_no_trace(live, busy_player):
    player, friend = busy_player
    player.delete("/me")
    with refused(401, "no_session"):
        player.get("/me")
    assert friend.get("/groups")["groups"][0]["member_count"] == 1
    assert friend.get("/rooms")["rooms"][0]["you"]["is_host"]

    redis = live.redis.client
    counters = list(redis.scan_iter(f"*{player.id}*"))
    assert all(redis.type(key) == b"string" and redis.ttl(key) <= 600 for key in counters)
    redis.delete(*counters)
    for trace in (player.id, "Night owl", "Anyone there?", "75370"):
        assert trace.encode() not in stored_bytes(live)
