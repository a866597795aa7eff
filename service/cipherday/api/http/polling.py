"""ETags for clients that poll."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Response, request
from flask_smorest import Blueprint

_ETAG = {"ETag": {"description": "Changes with this view.", "schema": {"type": "string"}}}
_RESPONSES = {200: {"headers": _ETAG}, 304: {"description": "Not changed", "headers": _ETAG}}


def conditional(view: Callable[..., Response]) -> Any:
    """Unlike flask-smorest's `etag`, it also matches a tag that a compressing proxy made weak."""

    @Blueprint.doc(responses=_RESPONSES)
    @wraps(view)
    def tagged(*args: Any, **kwargs: Any) -> Any:
        response = view(*args, **kwargs)
        # A hash of the reply: a stored version would also show changes that the viewer cannot see.
        response.add_etag()
        if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
            response.status_code = 304
        return response

    return tagged
