"""The bundled pages. All their files sit under one hash of the lot, so builds cannot mix."""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from flask import Blueprint, Response, abort

from cipherday.api.pages.assets import FOR_EVER, REVALIDATE, Asset, is_servable

# How the sources spell the folder that is served as /assets/<build>/.
_PLACEHOLDER = b"/assets/dev/"
# A page that holds this comment gets the script in its place.
_BOOT_SCRIPT, _BOOT_MARK = "js/boot.js", b"<!-- js/boot.js -->"
_PAGES = ("index.html", "teams.html", "docs.html", "not-found.html")
_AT_FIXED_PATHS = (*_PAGES, "sw.js", "manifest.webmanifest")
_SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")

blp = Blueprint("pages", __name__)


class Site:
    def __init__(self) -> None:
        self._sources = dict(_walk(files("cipherday_web") / "static"))
        swagger = files("flask_swagger_ui") / "dist"
        self._sources |= {f"swagger/{name}": swagger / name for name in _SWAGGER_FILES}
        digest = hashlib.sha256()
        for name, source in sorted(self._sources.items()):
            digest.update(name.encode() + hashlib.sha256(source.read_bytes()).digest())
        self.build = digest.hexdigest()[:12]
        self._assets: dict[str, Asset] = {}

    def response(self, name: str) -> Response:
        if name not in self._sources:
            abort(404)
        if name not in self._assets:
            content = self._sources[name].read_bytes()
            if name in _AT_FIXED_PATHS:
                boot = self._sources[_BOOT_SCRIPT].read_bytes()
                content = content.replace(_BOOT_MARK, b"<script>%b</script>" % boot)
                content = content.replace(_PLACEHOLDER, f"/assets/{self.build}/".encode())
            caching = REVALIDATE if name in _AT_FIXED_PATHS else FOR_EVER
            self._assets[name] = Asset(name, content, caching)
        return self._assets[name].response()


@cache
def _site() -> Site:
    return Site()


@blp.get("/", defaults={"name": "index.html"})
@blp.get("/docs", defaults={"name": "docs.html"})
@blp.get("/sw.js", defaults={"name": "sw.js"})
@blp.get("/manifest.webmanifest", defaults={"name": "manifest.webmanifest"})
def fixed_file(name: str) -> Response:
    return _site().response(name)


# The page itself finds the room, from its id or its join code.
@blp.get("/teams", strict_slashes=False)
@blp.get("/teams/<room>", strict_slashes=False)
def team_page(room: str = "") -> Response:
    return _site().response("teams.html")


@blp.get("/assets/<build>/<path:name>")
def asset(build: str, name: str) -> Response:
    # A page of another build gets a 404, on which it reloads itself.
    if build != _site().build or name in _AT_FIXED_PATHS:
        abort(404)
    return _site().response(name)


def not_found_page() -> Response:
    response = _site().response("not-found.html")
    response.status_code = 404
    # A cache must neither revalidate it nor give it to a program that asks for JSON.
    del response.headers["ETag"], response.headers["Cache-Control"]
    return response


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif is_servable(entry.name):
            yield prefix + entry.name, entry
