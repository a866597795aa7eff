"""What only a phone has, as near as desktop Chromium comes: a share sheet, sleep, and a camera."""

import io
from contextlib import contextmanager

import psutil
import zxingcpp
from PIL import Image

TOUCH = {"has_touch": True, "is_mobile": True}

# Keeps to the rules of the Web Share API: it needs a tap, and opens once at a time.
_SHARE_SHEET = """
    navigator.share = async (data) => {
        if (window.shareSheet) throw new DOMException("Already open", "InvalidStateError");
        if (!navigator.userActivation.isActive) throw new DOMException("No tap", "NotAllowedError");
        try {
            await new Promise((accept, fail) => (window.shareSheet = { data, accept, fail }));
        } finally {
            window.shareSheet = null;
        }
    };
"""
_SET_HIDDEN = """(isHidden) => {
    Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class ShareSheet:
    """A stand-in, since Chromium on Linux has none. Install it before the page loads."""

    def __init__(self, page):
        self._page = page
        page.add_init_script(_SHARE_SHEET)

    def offered(self):
        self._page.wait_for_function("() => window.shareSheet")
        return self._page.evaluate("shareSheet.data")

    def close(self, error=None):
        """As if an app was chosen, or else with the name of the browser's error."""
        self._page.evaluate(
            "(name) => name ? shareSheet.fail(new DOMException('', name)) : shareSheet.accept()",
            error,
        )


@contextmanager
def frozen(page):
    """Hides the page and stops its process, as a phone does. Every other page stops too.

    Chromium's own freezing spares a page that Playwright holds in view.
    """
    page.evaluate(_SET_HIDDEN, True)
    session = page.context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]
    assert renderers
    try:
        for renderer in renderers:
            renderer.suspend()
        yield
    finally:
        for renderer in renderers:
            renderer.resume()
        session.detach()
    page.evaluate(_SET_HIDDEN, False)


def scan(picture):
    """What a camera reads from the screen, with this picture in view."""
    picture.scroll_into_view_if_needed()
    picture.evaluate("(image) => image.decode()")
    screen = Image.open(io.BytesIO(picture.page.screenshot()))
    (found,) = zxingcpp.read_barcodes(screen, zxingcpp.BarcodeFormat.QRCode)
    return found.text
