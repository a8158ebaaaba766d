"""PUZZLEHALL_SITE_URL: the address at which people reach a hall that is behind a proxy."""

import os
import re
from typing import NamedTuple
from urllib.parse import urlsplit

from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


class SiteUrl(NamedTuple):
    """The parts of PUZZLEHALL_SITE_URL. The defaults apply when it is not set."""

    origin: str = ""
    host: str = ""
    path: str = "/"  # It starts and ends with a slash.

    @property
    def is_secure(self) -> bool:
        return self.origin.startswith("https:")


def site_url() -> SiteUrl:
    if not (given := os.environ.get("PUZZLEHALL_SITE_URL", "").strip()):
        return SiteUrl()
    try:
        parts = urlsplit(given)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise _malformed() from None
    is_plain = not (parts.query or parts.fragment or parts.username)
    if parts.scheme not in ("http", "https") or not is_plain or not re.fullmatch(r"[\w.:-]+", host):
        raise _malformed()
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*/?", parts.path, re.ASCII):
        raise _malformed()
    host = f"[{host}]" if ":" in host else host
    # A browser leaves the usual port out of the origin that it sends.
    ending = "" if port in (None, {"http": 80, "https": 443}[parts.scheme]) else f":{port}"
    return SiteUrl(f"{parts.scheme}://{host}{ending}", host, parts.path.rstrip("/") + "/")


def _malformed() -> Refusal:
    message = _(
        "PUZZLEHALL_SITE_URL must be a plain address, such as https://example.org/puzzles/."
    )
    return Refusal("site-url", message)
