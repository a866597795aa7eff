"""A date's code, once dealt, never changes."""

import json
import time
from random import Random

from cipherday.rules.daily.days import FIRST_DAY
from cipherday.settings import Settings
from cipherday.usecases.daily import daily_codes
from cipherday.usecases.operations import startup
from cipherday.usecases.services import Services
from tests.bench import population
from tests.store.snapshot import RELEASES, restore
from tests.support.processes import wait_until

ANOTHER = {"CIPHERDAY_SECRET": "another secret altogether", "WEB_CONCURRENCY": 1}
WARNING = "dealt under another CIPHERDAY_SECRET"


def test_instances_with_different_secrets_deal_one_code_and_say_so(live, launch):
    other = launch(beside=live, **ANOTHER)
    day = live.player().start()["date"]
    player = other.player()
    assert other.daily_code(day) != live.daily_code(day)
    assert player.guess(player.start(), live.daily_code(day))["result"] == "won"
    assert WARNING in other.log()

    live.clock.advance(24 * 3600)
    game = player.start()
    assert player.guess(game, other.daily_code(game["date"]))["result"] == "won"


def test_a_changed_secret_is_logged_at_start(live, launch, player):
    player.start()
    rotated = launch(beside=live, **ANOTHER)
    assert wait_until(lambda: WARNING in rotated.log())


def test_dates_played_under_format_1_survive_a_secret_changed_with_the_upgrade(live, launch):
    snapshot = json.loads((RELEASES / "format-1.json").read_text())
    restore(live.redis.client, snapshot)
    player, code = launch(beside=live).player(), snapshot["solution_of_puzzle_1"]
    assert live.daily_code("2026-01-01") != code
    assert player.guess(player.start(mode="archive", date="2026-01-01"), code)["result"] == "won"


def test_in_a_large_store_every_earlier_date_is_kept_at_start(live):
    def services(secret):
        return Services(Settings(redis_url=live.redis.url, secret=secret), time.time, Random(1))

    population.add_players(live.redis.client, range(2000), population.player_fields())
    startup.prepare_store(services(live.settings["CIPHERDAY_SECRET"]))
    rotated = services(ANOTHER["CIPHERDAY_SECRET"])
    assert daily_codes.deal(rotated, FIRST_DAY) == live.daily_code(FIRST_DAY)
    assert daily_codes.deal(rotated, population.TODAY) == population.SECRET
