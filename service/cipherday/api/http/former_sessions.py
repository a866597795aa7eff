"""Cookie sessions that the store did not know, kept in case a restore brings them back."""

import hmac

from cipherday.api.http import cookies
from cipherday.api.http.blueprint import Json
from cipherday.api.http.context import services
from cipherday.usecases.players import sessions
from cipherday.usecases.players.caller import TOKEN, Caller

_TOKENS_KEPT = 3


def keep(unknown_token: str, new_token: str) -> None:
    # The earliest has the most history behind it.
    _write(list(dict.fromkeys([*_read(), unknown_token]))[:_TOKENS_KEPT], new_token)


def rejoin(caller: Caller | None) -> Json | None:
    """A former session that is known again, with the caller merged into it."""
    for token in (tokens := _read()):
        if session := sessions.rejoin(services(), token, caller):
            _write([each for each in tokens if each != token], session["token"])
            return session
    return None


def forget() -> None:
    if cookies.read(cookies.FORMER):
        cookies.write(cookies.FORMER, "")


def _read() -> list[str]:
    seal, *tokens = (cookies.read(cookies.FORMER) or "").split("~")
    if not tokens:
        return []
    expected = _seal(tokens, cookies.read(cookies.SESSION) or "")
    return (
        list(filter(TOKEN.fullmatch, tokens))
        if hmac.compare_digest(seal.encode(), expected.encode())
        else []
    )


def _write(tokens: list[str], session_token: str) -> None:
    cookies.write(
        cookies.FORMER, "~".join([_seal(tokens, session_token), *tokens]) if tokens else ""
    )


def _seal(tokens: list[str], session_token: str) -> str:
    """Proof that we wrote the cookie, which a sister domain could plant to be merged in."""
    return hmac.new(session_token.encode(), "~".join(tokens).encode(), "sha256").hexdigest()[:32]
