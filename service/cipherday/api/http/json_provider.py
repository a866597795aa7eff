"""Flask's JSON by way of msgspec, which is several times as fast as the standard library."""

from typing import Any

from flask import Response
from flask.json.provider import JSONProvider
from msgspec import json
from werkzeug.datastructures import Headers


class MsgspecProvider(JSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return json.encode(obj).decode()

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        return json.decode(s)

    def response(self, value: Any) -> Response:
        response = Response(json.encode(value), content_type="application/json")
        # None is what the view of a 204 returns.
        if value is None:
            del response.content_type
        return response


class ReadyJson(Response):
    """For a 200 with no `Location`, whose headers Werkzeug would copy only to find them right."""

    default_mimetype = None

    def __init__(self, value: Any) -> None:
        body = json.encode(value)
        super().__init__([body], direct_passthrough=True)
        self.headers.add("Content-Type", "application/json")
        self.headers.add("Content-Length", len(body))

    def get_wsgi_headers(self, environ: Any) -> Headers:
        return self.headers
