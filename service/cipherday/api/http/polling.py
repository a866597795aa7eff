"""ETags for clients that poll."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Response, request
from flask_smorest import Blueprint

_ETAG = {"ETag": {"description": "Changes with this view.", "schema": {"type": "string"}}}
_RESPONSES = {200: {"headers": _ETAG}, 304: {"description": "Not changed", "headers": _ETAG}}


# Apache and Caddy append the encoding to the tag of a reply that they compress.
_PROXYS_SUFFIX = re.compile(r'-+(?:gzip|br|zstd|deflate)(?=")')


def make_conditional(response: Response) -> Response:
    known = _PROXYS_SUFFIX.sub("", request.headers.get("If-None-Match", ""))
    response.make_conditional({"REQUEST_METHOD": request.method, "HTTP_IF_NONE_MATCH": known})
    return response


def conditional(view: Callable[..., Response]) -> Any:
    """Answer 304 to a known ETag. flask-smorest's `etag` misses one that a proxy made weak."""

    @Blueprint.doc(responses=_RESPONSES)
    @wraps(view)
    def tagged(*args: Any, **kwargs: Any) -> Any:
        response = view(*args, **kwargs)
        # A hash of the reply: a stored version would also show changes that the viewer cannot see.
        response.add_etag()
        return make_conditional(response)

    return tagged
