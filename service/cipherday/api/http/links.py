"""The addresses that players share, and their QR codes."""

import segno

from cipherday.api.http.addresses import origin

CHALLENGE = "/?challenge={id}"
GROUP = "/?group={id}"
ROOM = "/teams/{id}"
# In the fragment, the code reaches no proxy's log.
TRANSFER = "/#transfer={transfer_code}"
RECOVERY = "/#key={recovery_key}"


def url(template: str, **values: object) -> str:
    return origin() + template.format_map(values)


def qr_code(link: str) -> str:
    return segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
