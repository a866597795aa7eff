"""The two ends of a request, as seen through the operator's proxies."""

import ipaddress
import re

from flask import request

from cipherday.api.http.context import services

_HOST = re.compile(r"[A-Za-z0-9._:\[\]-]{1,260}")


def is_https() -> bool:
    settings = services().settings
    if settings.public_url:
        return settings.public_url.startswith("https:")
    forwarded = settings.client_ip_header and request.headers.get("X-Forwarded-Proto")
    return (forwarded or request.scheme).startswith("https")


def origin() -> str:
    """Where players reach this service, for the links that they share."""
    settings = services().settings
    if settings.public_url:
        return settings.public_url.rstrip("/")
    host = request.headers.get("Host", "")
    if not _HOST.fullmatch(host):
        host = "{SERVER_NAME}:{SERVER_PORT}".format_map(request.environ)
    return f"{'https' if is_https() else 'http'}://{host}"


def client_address() -> str:
    """Whom the per-address limits count against."""
    settings = services().settings
    if settings.client_ip_header:
        # Counted from the right: a client can put anything in front of what proxies append.
        listed = request.headers.get(settings.client_ip_header, "").split(",")
        if address := _subscriber(listed[-min(settings.proxy_hops, len(listed))]):
            return address
    return _subscriber(request.remote_addr or "") or "unknown"


def _subscriber(text: str) -> str | None:
    with_port = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", text.strip())
    try:
        address = ipaddress.ip_address(with_port[1] or with_port[2] if with_port else text.strip())
    except ValueError:
        return None
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One IPv6 subscriber has a whole /64 to pick addresses from.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
