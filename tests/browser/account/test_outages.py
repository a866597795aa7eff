"""A player outlasts a store that is emptied and restored under an open tab."""

from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import TODAY, played_rows
from tests.support.client import misses


def back_up(redis):
    return {key: (max(0, redis.pttl(key)), redis.dump(key)) for key in redis.scan_iter()}


def restore(redis, backup):
    for key, (lifetime, value) in backup.items():
        redis.restore(key, lifetime, value, replace=True)


def test_a_tab_waits_through_a_slow_restore_and_is_the_same_player(page, live):
    redis, (first, second) = live.redis.client, misses(live.daily_code(TODAY), 2)
    page.clock.install()
    daily.guess(daily.visit(page), first)
    cookies, backup = page.context.cookies(), back_up(redis)

    redis.flushall()
    redis.set("cd:restoring", "checksum 0")
    page.clock.fast_forward("00:31")
    expect(page.locator("#note")).to_contain_text("The server is restoring its data.")
    for _ in range(3):
        with page.expect_response(lambda response: response.status == 503):
            daily.come_back(page)
    page.reload()
    expect(page.locator("#note")).to_contain_text("Your player is safe")
    expect(played_rows(page)).to_have_text([first])

    restore(redis, backup)
    redis.delete("cd:restoring")
    page.clock.fast_forward(6000)
    expect(page.locator("#note .problem")).to_have_count(0)
    daily.guess(page, second)
    expect(played_rows(page)).to_have_text([first, second])
    assert [cookie["value"] for cookie in page.context.cookies()] == [cookies[0]["value"]]


def test_a_visit_to_an_empty_store_is_merged_with_the_player_once_it_is_restored(page, live):
    redis = live.redis.client
    live.clock.set("2027-02-28T08:00:00Z")
    daily.guess(daily.visit(page), live.daily_code("2027-02-28"))
    original, backup = daily.player_of(page, live), back_up(redis)

    redis.flushall()
    live.clock.set(f"{TODAY}T08:00:00Z")
    page.reload()
    expect(page.locator("#note")).to_contain_text("Your player is gone")
    daily.guess(page, live.daily_code(TODAY))
    assert daily.player_of(page, live).id != original.id

    restore(redis, backup)
    daily.come_back(page)
    expect(page.locator("#result .streak")).to_have_text("2-day streak")
    expect(page.locator("#note .problem")).to_have_count(0)
    assert original.get("/me/stats")["won"] == 2
