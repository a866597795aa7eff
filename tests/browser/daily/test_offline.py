"""Installing the page, and opening it without a network."""

from playwright.sync_api import expect

from tests.browser.daily import page as daily
from tests.browser.daily.page import current_row, played_rows
from tests.browser.support import wait_until_kept_offline

OFFLINE = "You are offline. Play resumes when you reconnect."


def test_going_offline_is_said_plainly_and_loses_nothing(page, live):
    daily.visit_challenge(page, live)
    page.context.set_offline(True)
    expect(page.get_by_role("status")).to_have_text(OFFLINE)
    daily.enter(page, "01234")
    expect(page.locator("#note .problem")).to_be_visible()

    page.context.set_offline(False)
    expect(page.locator(".offline")).to_be_empty()
    page.keyboard.press("Enter")
    expect(played_rows(page)).to_have_text(["01234"])


def test_the_page_opens_with_no_server_and_resumes_with_it(new_page, launch):
    service = launch()
    page = daily.visit(new_page(base_url=service.url, service_workers="allow"))
    page.keyboard.type("12")
    wait_until_kept_offline(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    service.stop()

    page.reload()
    expect(page.locator("#note")).to_contain_text("The server did not answer.")
    expect(daily.key(page, "enter")).to_have_text("Enter")
    service.start()
    expect(current_row(page)).to_have_text("12")


def test_the_page_is_installable(new_page, live):
    page = daily.visit(new_page(service_workers="allow"))
    wait_until_kept_offline(page)
    assert page.evaluate("navigator.serviceWorker.controller.scriptURL") == f"{live.url}/sw.js"
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []

    manifest = live.http.get("/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    sizes = page.evaluate(
        """(icons) => Promise.all(icons.map(async ({ src }) => {
            const image = Object.assign(new Image(), { src });
            await image.decode();
            return `${image.naturalWidth}x${image.naturalHeight}`;
        }))""",
        [icon for icon in manifest["icons"] if icon["type"] == "image/png"],
    )
    assert sizes == ["192x192", "512x512"]


def test_the_last_board_and_the_language_at_hand_show_with_no_server(new_page, launch):
    service = launch()
    page = new_page(base_url=service.url, service_workers="allow")
    daily.guess(daily.visit_challenge(page, service), "01234")
    settings = daily.open_from_menu(page, "Settings")
    wait_until_kept_offline(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    service.stop()

    settings.get_by_label("Français").check()
    expect(page.locator("dialog .announcer")).to_contain_text("once this page is loaded online")
    daily.close_sheet(page)
    page.reload()
    expect(played_rows(page)).to_have_text(["01234"])
    expect(page.locator("#note")).to_contain_text("The server did not answer.")
    expect(daily.key(page, "enter")).to_have_text("Enter")

    service.start()
    page.reload()
    expect(daily.key(page, "enter")).to_have_text("Valider")
