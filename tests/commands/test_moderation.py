"""`cipherday player`, `group` and `room`."""

import pytest

from cipherday.commands.arguments import pasted_id
from cipherday.commands.terminal import printable
from tests.support.client import refused
from tests.support.commands import Operator, documents
from tests.support.table import Table

ID = "abcdefgh234567ab"


@pytest.fixture
def operator(live):
    return Operator(live)


@pytest.mark.parametrize(
    "pasted",
    [
        f" {ID.upper()}\n",
        f"“{ID}”.",
        f"`{ID}`",
        f"\u200e{ID[:8]} {ID[8:]}",
        "".join(chr(ord(char) + 0xFEE0) for char in ID),
        f"{ID}.{'0' * 40}",
        f"https://play.example.org/?group={ID}",
        f"<https://play.example.org/?utm_source=chat&group={ID}#top>",
        f"[Join us](https://play.example.org/?group={ID})",
        f"play.example.org/teams/{ID}/",
        f"http://[::1]:8000/api/v1/groups/{ID}?x=1",
    ],
)
def test_an_id_is_read_as_pasted(pasted):
    assert pasted_id(pasted, "group") == ID


def test_only_control_characters_are_spelt_out():
    assert printable("a\x1b[2J\x9b\r\n\u202e\u2028b") == r"a\x1b[2J\x9b\r\n\u202e\u2028b"
    assert printable("Zoë 👩\u200d🚀 נועה") == "Zoë 👩\u200d🚀 נועה"


@pytest.mark.slow
def test_a_stored_name_cannot_steer_the_terminal(live, operator):
    player = live.player(name="NAME")
    key, redis = f"cd:player:{{{player.id}}}", live.redis.client
    # The API would refuse it, but a store can come from anywhere.
    profile = redis.hget(key, "profile").replace(b"NAME", rb"\u001b]0;owned\u0007\nId")
    redis.hset(key, "profile", profile)
    shown = operator.run("player", "show", player.id)
    question = operator.refused("player", "delete", player.id)
    assert r"\x1b]0;owned\x07\nId" in shown
    assert r"\x1b]0;owned\x07\nId" in question


def test_a_player_is_shown_and_renamed_everywhere(live, operator):
    player, friend = live.player(name="Rude"), live.player()
    group = player.post("/groups", {"name": "Night shift"})["id"]
    table = Table([friend, player], [])
    shown = operator.run("player", "show", player.token)
    assert all(text in shown for text in ("Rude", f"{group}  Night shift", table.id))
    assert player.token not in shown

    def names():
        seated = table.view()["teams"]["white"]["players"][1]
        return {player.get("/me")["name"], seated["name"]}

    assert "Shorten it to 30" in operator.refused("player", "rename", player.id, "x" * 31)
    operator.run("player", "rename", player.id, "  Polite\u202e ")
    assert names() == {"Polite"}
    operator.run("player", "rename", player.id)
    assert names() == {f"Player {player.id[:4].upper()}"}


def test_the_operator_makes_a_key_and_replaces_one_only_when_told(live, operator, player):
    key = operator.run("player", "recovery-key", player.id).strip()
    assert "--yes" in operator.refused("player", "recovery-key", player.id)
    assert live.player(recovery_key=key).id == player.id


def test_deleting_a_player_asks_and_then_leaves_no_trace(live, operator):
    player, friend = live.player(name="Leaving"), live.player()
    group = f"/groups/{player.post('/groups', {'name': 'G'})['id']}"
    friend.put(f"{group}/membership")
    table = Table([player, friend], [])
    player.post(f"{table.path}/chat", {"text": "Farewell"})
    player.post("/challenges", {"code": "75370"})
    player.post("/me/transfer-code")
    challenge = friend.post("/challenges", {"code": "01234"})["id"]
    player.guess(player.start(mode="challenge", challenge=challenge), "01234")

    before = documents(live.redis)
    assert "Nothing was changed" in operator.refused("player", "delete", player.id, input=b"n\n")
    assert documents(live.redis) == before

    operator.run("player", "delete", player.id, "--yes")
    with refused(401, "no_session"):
        player.get("/me")
    left = str(documents(live.redis))
    assert [text for text in (player.id, "Leaving", "Farewell", "75370") if text in left] == []
    assert friend.get(group)["is_owner"]
    assert "no such player" in operator.refused("player", "show", player.id)


def test_a_group_by_its_link(live, operator):
    owner, bot = live.player(name="Ada"), live.player(name="Bot")
    group = owner.post("/groups", {"name": "Rude"})
    path = f"/groups/{group['id']}"
    bot.put(f"{path}/membership", {"observer": True})
    assert operator.run("group", "show", group["url"]).splitlines() == [
        f"Id         {group['id']}",
        "Name       Rude",
        f"Owner      {owner.id}  Ada",
        f"Members    {owner.id}  Ada",
        f"Observers  {bot.id}  Bot",
        "Removed    none",
    ]
    operator.run("group", "rename", group["url"], "Polite")
    assert "--yes" in operator.refused("group", "delete", group["id"])
    assert bot.get(path)["name"] == "Polite"
    assert "not in the group" in operator.refused("group", "owner", group["id"], ID)
    operator.run("group", "owner", group["url"], bot.id.upper())
    assert bot.get(path)["is_owner"]
    operator.run("group", "delete", group["id"], input=b"y\n")
    assert owner.get("/groups")["groups"] == []


def test_a_room_by_its_join_code_without_its_secrets(live, operator):
    words = [f"keyword{letter}" for letter in "abcdefgh"]
    table = Table.of(live, words=words).start()
    speaker, room = table.guesser("black"), table.view()
    speaker.post(f"{table.path}/chat", {"text": "Something rude"})
    shown = operator.run("room", "show", room["join_code"].lower())
    assert all(player.id in shown for player in table.players)
    assert "Something rude" in shown
    assert "keyword" not in shown

    assert "--yes" in operator.refused("room", "delete", room["url"])
    with speaker.follow(table.id) as rooms:
        next(rooms)
        operator.run("room", "delete", room["url"], "--yes")
        assert list(rooms) == []
    with refused(404, "unknown_join_code"):
        speaker.get(f"/join-codes/{room['join_code']}")


@pytest.mark.slow
def test_deleting_works_on_a_full_redis(launch):
    service = launch(WEB_CONCURRENCY=1)
    player, friend = service.player(), service.player()
    group, table = friend.post("/groups", {"name": "G"})["id"], Table([friend, player], [])
    service.redis.client.config_set("maxmemory", 1)
    for words in (("player", player.id), ("group", group), ("room", table.id)):
        Operator(service).run(words[0], "delete", words[1], "--yes")
    service.redis.client.config_set("maxmemory", 0)
    assert player.id not in str(documents(service.redis))
    assert (friend.get("/groups")["groups"], friend.get("/rooms")["rooms"]) == ([], [])
