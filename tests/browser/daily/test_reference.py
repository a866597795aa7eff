"""The API reference at /docs, which the daily page's menu links to."""

from playwright.sync_api import expect

from tests.browser.daily import page as daily


def test_the_reference_makes_calls_and_fetches_nothing_from_outside(page, live):
    daily.button(daily.visit(page), "Menu").click()
    cookies = page.context.cookies()[0]["value"]
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    page.get_by_role("link", name="API for developers").click()

    operation = page.locator(".opblock", has_text="Start a session").first
    operation.locator(".opblock-summary-control").click()
    daily.button(operation, "Try it out").click()
    daily.button(operation, "Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"token"')

    assert [url for url in addresses if not url.startswith((f"{live.url}/", "data:"))] == []
    assert page.context.cookies()[0]["value"] == cookies, "the visitor keeps their own player"
