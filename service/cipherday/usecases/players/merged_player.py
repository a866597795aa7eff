"""What one player's document holds once it has absorbed another's."""

from msgspec.structs import replace

from cipherday.rules.daily.game import Game
from cipherday.rules.daily.merging import merge_games, recount
from cipherday.store.players import game_ids
from cipherday.store.players.player import Entry, Player, Profile


def absorb(older: Player, younger: Player, record: Entry) -> None:
    """Copy the younger player into the older. Both must have been loaded whole."""

    def as_olders(game_id: str) -> str:
        return game_ids.as_kept_by(older.id, game_ids.locate(game_id)).id

    theirs: list[Game] = [replace(game, id=as_olders(game.id)) for game in younger.every_game()]
    own = older.every_game()
    games, unchanged = merge_games(own, theirs), set(own)
    older.replace_games(game for game in games if game not in unchanged)
    older.stats = recount(games)

    undated = tuple(Entry(as_olders(entry.id), entry.since) for entry in younger.profile.games)
    older.profile = _merge_profiles(older.profile, replace(younger.profile, games=undated), record)
    older.answered = _union(older.answered, younger.answered)
    older.sessions = list(dict.fromkeys(older.sessions + younger.sessions))
    older.document.adopt_receipts(younger.document)
    older.mark_active()


def entry_count(player: Player) -> int:
    profile = player.profile
    lists = profile.games, profile.challenges, profile.groups, profile.rooms, profile.absorbed
    return len(player.sessions) + sum(map(len, lists))


def _merge_profiles(older: Profile, younger: Profile, record: Entry) -> Profile:
    zoned = max(older, younger, key=lambda each: (each.timezone_chosen, each.timezone != "UTC"))
    offers = filter(None, (older.transfer, younger.transfer))
    return replace(
        older,
        name=older.name or younger.name,
        timezone=zoned.timezone,
        timezone_chosen=zoned.timezone_chosen,
        hard=older.hard or younger.hard,
        transfer=max(offers, key=lambda offer: offer.expires_at, default=None),
        used_transfers=older.used_transfers + younger.used_transfers,
        recovery_keys=tuple(dict.fromkeys(older.recovery_keys + younger.recovery_keys)),
        absorbed=tuple(dict.fromkeys((*older.absorbed, *younger.absorbed, record))),
        unsettled=(*older.unsettled, *younger.unsettled, record.id),
        aliases_renewed_at=0,
        games=_union(older.games, younger.games),
        challenges=_union(older.challenges, younger.challenges),
        groups=_union(older.groups, younger.groups),
        rooms=_union(older.rooms, younger.rooms),
    )


def _union(first: tuple[Entry, ...], second: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Each id once, oldest first."""
    by_id = {entry.id: entry for entry in (*second, *first)}
    return tuple(sorted(by_id.values(), key=lambda entry: entry.since))
